"""What a moderator and the channel are told of a correction."""

from collections.abc import Mapping, Sequence

from bot.core.days.puzzles import StoredPuzzle
from bot.core.results.names import PublicName
from bot.features.corrections.corrections import Restored
from bot.i18n import Message, Text, joined
from bot.puzzles.games import GAMES
from bot.words.spelling import Spelling
from cogs.framework.screens.screen import PRIMARY, Screen, button, card
from cogs.framework.screens.text import name, puzzle_name
from cogs.games import VIEWS

# Translators: buttons, so these are verbs.
VOID, UNVOID, UNBAN = Message("Void"), Message("Unvoid"), Message("Unban")


def called(user_id: int, names: Mapping[int, PublicName]) -> Text:
    """Discord names someone whom the bot doesn't know."""
    return name(names[user_id]) if user_id in names else f"<@{user_id}>"


def swapped(puzzle: StoredPuzzle) -> Text:
    if puzzle.original_id:
        return Message(
            "{puzzle} is a new puzzle now, in this server alone. Points on the shared one "
            "are dropped here and still count elsewhere. "
            "Everyone who finished it keeps the day for their streak.",
            puzzle=puzzle_name(puzzle),
        )
    return Message(
        "{puzzle} is a new puzzle now. Points on the old one are dropped, "
        "and everyone who finished it keeps the day for their streak.",
        puzzle=puzzle_name(puzzle),
    )


def struck(who: Text, puzzle: StoredPuzzle) -> Text:
    if puzzle.original_id:
        return Message(
            "Struck **{player}**'s result on {puzzle}, in this server alone. "
            "It no longer counts here for points or streak, even if they better it.",
            player=who,
            puzzle=puzzle_name(puzzle),
        )
    return Message(
        "Struck **{player}**'s result on {puzzle}. "
        "It no longer counts for points or streak, and can't be played again for rank.",
        player=who,
        puzzle=puzzle_name(puzzle),
    )


def put_back(who: Text, restored: Restored) -> Text:
    puzzle = puzzle_name(restored.puzzle)
    news = Message("Restored **{player}**'s result on {puzzle}.", player=who, puzzle=puzzle)
    if not restored.result and not restored.credited:
        news = Message("Lifted the void on **{player}**.", player=who)
    elif not restored.result:
        news = Message(
            "{puzzle} counts for **{player}**'s streak again. "
            "The puzzle that they finished was replaced, so it has no points.",
            player=who,
            puzzle=puzzle,
        )
    board = None
    if restored.stays_final:
        board = Message("Their score stays final, as they may have seen the solution.")
    elif restored.can_play and not restored.result:
        board = Message("They can play the new puzzle.")
    ban = Message("They are still banned, so they are in no table.")
    parts = (news, board, ban if restored.banned else None)
    return joined(" ", parts)


def banned(who: Text, effects: Sequence[Text | None]) -> Text:
    news = Message(
        "**{player}** is banned from the rankings. They can still play, and their board tells "
        "them of the ban.",
        player=who,
    )
    return joined(" ", (news, *effects))


def unbanned(who: Text, effects: Sequence[Text | None]) -> Text:
    news = Message(
        "**{player}** is back in the rankings, with what they scored during the ban too.",
        player=who,
    )
    return joined(" ", (news, *effects))


def replaced(puzzle: StoredPuzzle, spelling: Spelling) -> Screen:
    headline = VIEWS[puzzle.game].headline(puzzle, spelling)
    embed = card(
        Message("{puzzle} was replaced", puzzle=puzzle_name(puzzle)),
        headline,
        Message(
            "A moderator swapped this puzzle. Points on the old one are dropped, "
            "and finishing it still counts for your streak."
        ),
    )
    label = Message("Play {game}", game=GAMES[puzzle.game].noun)
    return Screen(embed, [[button(label, "play", puzzle.id, style=PRIMARY)]])
