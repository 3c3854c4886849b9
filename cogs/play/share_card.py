"""A player's finish, told in public without a letter of it."""

from bot.core.play.cards import ShareCard, Story
from bot.i18n import Message, Plural, Text, joined, layout
from bot.puzzles.game import Step
from cogs.framework.screens.screen import GOLD, GREEN, Screen, button, card
from cogs.framework.screens.text import STRICT, against_par, name, puzzle_name, slip_count
from cogs.games import VIEWS

# Each has a shape of its own, and shows on a dark theme as on a light one.
_MARKS = {
    Step.CLOSER: ("🟩", Message("closer")),
    Step.SIDEWAYS: ("🟡", Message("sideways")),
    Step.AWAY: ("🔻", Message("away")),
    None: ("💧", Message("dropped")),
}
_ROW = 10
_MOST_MARKS = 3 * _ROW


def share(shared: ShareCard) -> Screen:
    puzzle, result = shared.puzzle, shared.result
    moves = result.moves or puzzle.par
    heading = Message(
        "{icon} {player} solved {puzzle}",
        icon=VIEWS[puzzle.game].icon,
        player=name(shared.name),
        puzzle=puzzle_name(puzzle),
    )
    score = (
        Message("⭐ **Ace**") if result.ace else None,
        Plural("**{count} point**", "**{count} points**", result.points),
        # Translators: as in "5 moves, at par".
        Plural(
            "{count:,} move, {against_par}",
            "{count:,} moves, {against_par}",
            moves,
            against_par=against_par(moves, puzzle.par),
        ),
    )
    embed = card(
        heading,
        *_rows(shared.story),
        joined(" · ", score),
        joined(" · ", _details(shared)),
        colour=GOLD if result.ace else GREEN,
        footer=_key(shared.story),
    )
    return Screen(embed, [[button(Message("Play it too"), "play", puzzle.id)]])


def _details(shared: ShareCard) -> list[Text]:
    result = shared.result
    details: list[Text] = []
    if result.slips:
        details.append(slip_count(result.slips))
    if shared.puzzle.strict:
        details.append(STRICT)
    if result.hints:
        details.append(Plural("💡 {count:,} hint", "💡 {count:,} hints", result.hints))
    if shared.streak > 1:
        details.append(Plural("🔥 {count}-day streak", "🔥 {count}-day streak", shared.streak))
    return details


def _rows(story: Story) -> list[Text]:
    """A long story keeps its beginning and its end."""
    marks = [_MARKS[step][0] for step in story]
    skipped = max(0, len(marks) - _MOST_MARKS)
    del marks[_MOST_MARKS - _ROW : -_ROW]
    rows: list[Text] = ["".join(marks[at : at + _ROW]) for at in range(0, len(marks), _ROW)]
    if skipped:
        rows.insert(-1, Plural("… {count:,} more word …", "… {count:,} more words …", skipped))
    return rows


def _key(story: Story) -> Text:
    used = (pair for step, pair in _MARKS.items() if step in story)
    # The space doesn't break, so a mark stays with its meaning.
    return joined(
        " · ", [layout("{mark}\u00a0{text}", mark=mark, text=text) for mark, text in used]
    )
