"""What a moderator and the channel are told of a correction."""

from collections.abc import Sequence

from bot.core.days.puzzles import StoredPuzzle
from bot.features.corrections.corrections import Restored
from bot.i18n import Message, Text, joined
from bot.puzzles.games import GAMES
from bot.words.spelling import Spelling
from cogs.framework.screens.screen import PRIMARY, Screen, button, card
from cogs.framework.screens.text import name, puzzle_name
from cogs.games import VIEWS


def confirm_replaced(puzzle: StoredPuzzle) -> Screen:
    if puzzle.original_id:
        return Screen(
            text=Message(
                "{puzzle} is a new puzzle now, in this server alone. Points on the shared one "
                "are dropped here and still count elsewhere. "
                "Everyone who finished it keeps the day for their streak.",
                puzzle=puzzle_name(puzzle),
            )
        )
    return Screen(
        text=Message(
            "{puzzle} is a new puzzle now. Points on the old one are dropped, "
            "and everyone who finished it keeps the day for their streak.",
            puzzle=puzzle_name(puzzle),
        )
    )


def confirm_struck(player: str, puzzle: StoredPuzzle) -> Screen:
    if puzzle.original_id:
        return Screen(
            text=Message(
                "Struck **{player}**'s result on {puzzle}, in this server alone. "
                "It no longer counts here for points or streak, even if they better it. "
                "`/puzzles unvoid` puts it back.",
                player=name(player),
                puzzle=puzzle_name(puzzle),
            )
        )
    return Screen(
        text=Message(
            "Struck **{player}**'s result on {puzzle}. "
            "It no longer counts for points or streak, and can't be played again for rank. "
            "`/puzzles unvoid` puts it back.",
            player=name(player),
            puzzle=puzzle_name(puzzle),
        )
    )


def confirm_restored(player: str, restored: Restored) -> Screen:
    puzzle, who = puzzle_name(restored.puzzle), name(player)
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
    banned = Message("They are still banned, so they are in no table.")
    parts = (news, board, banned if restored.banned else None)
    return Screen(text=joined(" ", parts))


def confirm_banned(player: str, effects: Sequence[Text | None]) -> Screen:
    news = Message(
        "**{player}** is banned from the rankings. They can still play, and their board tells "
        "them of the ban. `/puzzles unban` restores everything.",
        player=name(player),
    )
    return Screen(text=joined(" ", (news, *effects)))


def confirm_unbanned(player: str, effects: Sequence[Text | None]) -> Screen:
    news = Message(
        "**{player}** is back in the rankings, with what they scored during the ban too.",
        player=name(player),
    )
    return Screen(text=joined(" ", (news, *effects)))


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
