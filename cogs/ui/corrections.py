"""What the channel is told of a moderator's corrections."""

from bot.services.rankings.seasons import Title
from bot.storage.tables.puzzles import StoredPuzzle
from bot.words.spelling import Spelling
from cogs.ui.boards import VIEWS
from cogs.ui.screen import PRIMARY, Screen, button, card
from cogs.ui.text import listed, month_name, name, puzzle_name

_MOST_NAMES = 10


def replaced(puzzle: StoredPuzzle, spelling: Spelling) -> Screen:
    headline = VIEWS[puzzle.game].headline(puzzle, spelling)
    embed = card(
        f"{puzzle_name(puzzle)} was replaced: {headline}",
        "A moderator swapped this puzzle. Points on the old one are dropped, "
        "and finishing it still counts for your streak.",
    )
    return Screen(embed, [[button(f"Play {puzzle.game}", "play", puzzle.id, style=PRIMARY)]])


def retitled(month: str, title: Title | None) -> Screen:
    outcome = "That season now has no champion."
    if title:
        names = listed([name(each) for each in title.names], _MOST_NAMES)
        outcome = f"The title now belongs to {names}, with {title.points:,} points."
    heading = f"{month_name(month)}: the title has changed"
    return Screen(card(heading, f"A moderator struck a result. {outcome}"))
