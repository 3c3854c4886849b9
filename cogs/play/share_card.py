"""A player's day, told in public without a letter of it."""

from collections.abc import Iterator

from bot.core.play.cards import Finish, ShareCard
from bot.core.play.stories import Steps, Story, Tries
from bot.i18n import Message, Plural, Text, joined, layout, listed
from bot.puzzles.game import Step
from bot.puzzles.games import GAMES
from cogs.framework.screens.screen import GOLD, GREEN, GREY, Screen, button, card
from cogs.framework.screens.text import (
    STRICT,
    against_par,
    name,
    point_count,
    puzzle_name,
    slip_count,
)
from cogs.games import VIEWS
from cogs.games.par_marks import par_mark
from cogs.play import sweep

# Each has a shape of its own, and shows on a dark theme as on a light one.
_MARKS = {
    Step.CLOSER: ("🟩", Message("closer")),
    Step.SIDEWAYS: ("🟡", Message("sideways")),
    Step.AWAY: ("🔻", Message("away")),
    None: ("💧", Message("dropped")),
}
_ROW = 10
_MOST_MARKS = 3 * _ROW
_TRIES_AT_EACH_END = 4


def share(shared: ShareCard) -> Screen:
    finishes = shared.finishes
    solved = listed([puzzle_name(each.puzzle) for each in finishes], len(finishes))
    # Translators: {puzzles} is one puzzle, or two joined by "and".
    heading = Message("{player} solved {puzzles}", player=name(shared.name), puzzles=solved)
    told = zip(finishes, shared.stories, strict=True)
    embed = card(
        heading,
        _summary(shared),
        *(line for finish, story in told for line in _section(finish, story)),
        colour=GOLD if all(each.result.ace for each in finishes) else GREEN,
        footer=_key(shared.stories),
    )
    play = [
        button(Message("Play {game}", game=GAMES[each.game].noun), "play", each.id)
        for each in shared.dailies
    ]
    return Screen(embed, [play])


def withdrawn() -> Screen:
    """It doesn't say why, which is between the player and the moderators."""
    return Screen(card(Message("This result no longer counts here"), colour=GREY))


def _section(finish: Finish, story: Story) -> Iterator[Text]:
    puzzle, result = finish
    moves = result.moves or puzzle.par
    yield layout(
        "### {icon} {game} · {points}",
        icon=VIEWS[puzzle.game].icon,
        game=GAMES[puzzle.game].title,
        points=point_count(result.points),
    )
    yield from [_tries(story)] if isinstance(story, tuple) else _rows(story)
    details = (
        Message("⭐ **Ace**") if result.ace else None,
        # Translators: as in "5 moves, at par".
        Plural(
            "{count:,} move, {against_par}",
            "{count:,} moves, {against_par}",
            moves,
            against_par=against_par(moves, puzzle.par),
        ),
        slip_count(result.slips) if result.slips else None,
        STRICT if puzzle.strict else None,
        Plural("💡 {count:,} hint", "💡 {count:,} hints", result.hints) if result.hints else None,
    )
    yield joined(" · ", details)
    if result.swept:
        yield sweep.FULL


def _summary(shared: ShareCard) -> Text | None:
    parts: list[Text] = []
    if len(shared.finishes) > 1:
        total = sum(each.result.points for each in shared.finishes)
        parts.append(Plural("**{count} point**", "**{count} points**", total))
    if shared.streak > 1:
        parts.append(Plural("🔥 {count}-day streak", "🔥 {count}-day streak", shared.streak))
    return joined(" · ", parts) if parts else None


def _tries(tries: Tries) -> Text:
    marks: list[Text] = [
        _beside(par_mark(over), f"+{over}" if over else Message("Par")) for over in tries
    ]
    if len(marks) > 2 * _TRIES_AT_EACH_END + 1:
        marks[_TRIES_AT_EACH_END:-_TRIES_AT_EACH_END] = ["…"]
    return joined(" → ", marks)


def _rows(steps: Steps) -> list[Text]:
    """A long story keeps its beginning and its end."""
    marks = [_MARKS[step][0] for step in steps]
    skipped = max(0, len(marks) - _MOST_MARKS)
    del marks[_MOST_MARKS - _ROW : -_ROW]
    rows: list[Text] = ["".join(marks[at : at + _ROW]) for at in range(0, len(marks), _ROW)]
    if skipped:
        rows.insert(-1, Plural("… {count:,} more word …", "… {count:,} more words …", skipped))
    return rows


def _key(stories: list[Story]) -> Text | None:
    used = [_beside(*pair) for step, pair in _MARKS.items() if any(step in s for s in stories)]
    return joined(" · ", used) if used else None


def _beside(mark: str, meaning: Text) -> Text:
    """The space doesn't break, so a mark stays with its meaning."""
    return layout("{mark}\u00a0{meaning}", mark=mark, meaning=meaning)
