"""The dailies within a month of one another, so that no recap gives another's answer away."""

from collections.abc import Iterable, Sequence, Set
from datetime import date
from typing import NamedTuple

from bot.puzzles.game import Game, Neighbour, Puzzle
from bot.puzzles.lexicon import Lexicon

DAYS = 30


class Daily(NamedTuple):
    """One that has been posted, or is planned."""

    date: str
    puzzle: Puzzle
    words: Sequence[str] = ()
    """From `Game.spends`. Until a planned one is `traced`, only what was chosen."""
    waypoints: Set[str] = frozenset()
    planned: bool = False

    @property
    def is_known(self) -> bool:
        return bool(self.words) and not self.planned


def traced(daily: Daily, game: Game, lexicon: Lexicon) -> Daily:
    """With its words in this dictionary, which may not be the one that it was chosen from."""
    if not (own := _lexicon_for(daily.puzzle, lexicon)):
        return daily
    words = list(dict.fromkeys((*game.spends(daily.puzzle, own), *daily.words)))
    return daily._replace(words=words, waypoints=game.waypoints(daily.puzzle, own))


def repeats(daily: Daily, game: Game, lexicon: Lexicon, others: Iterable[Daily]) -> bool:
    """`others` must be traced."""
    own, neighbours = _lexicon_for(daily.puzzle, lexicon), around(others, game.name, daily.date)
    return own is not None and game.repeats(daily.puzzle, own, neighbours)


def _lexicon_for(puzzle: Puzzle, lexicon: Lexicon) -> Lexicon | None:
    """With a ladder's ends added. None if the puzzle can't be played in it."""
    ends = {puzzle.start, puzzle.goal} if puzzle.goal else set()
    if any(map(lexicon.is_banned, ends)) or set(puzzle.start) - set(lexicon.spelling.alphabet):
        return None
    return lexicon.edited({word for word in ends if not lexicon.accepts(word)})


def within(dailies: Iterable[Daily], first: str, last: str) -> list[Daily]:
    """Those within a month of any of these days."""
    return [each for each in dailies if _days(each.date, first) <= DAYS >= _days(last, each.date)]


def around(dailies: Iterable[Daily], game: str, day: str) -> list[Neighbour]:
    """For the order of that day's puzzle."""
    return [
        Neighbour(each.puzzle, each.words, each.waypoints, DAYS + 1 - abs(days), later=days > 0)
        for each in dailies
        if each.puzzle.game == game and abs(days := _days(day, each.date)) <= DAYS
    ]


def _days(since: str, until: str) -> int:
    return (date.fromisoformat(until) - date.fromisoformat(since)).days
