"""Points, ranks and streaks."""

from collections.abc import Hashable, Iterable, Set
from dataclasses import dataclass

HINT_COST = 15


def points(par: int, moves: int, hints: int) -> int:
    return max(10, 100 * par // moves - HINT_COST * hints)


def counted_moves(moves: int, slips: int, *, strict: bool) -> int:
    return moves + slips if strict else moves


def shared_ranks(best_first: Iterable[Hashable]) -> list[int]:
    """1, 1, 3: equal scores share a rank."""
    first_place: dict[Hashable, int] = {}
    return [first_place.setdefault(score, place) for place, score in enumerate(best_first, 1)]


@dataclass(frozen=True)
class Streak:
    current: int
    best: int


def streak(finished: Set[int], excused: Set[int], latest: int) -> Streak:
    """Runs of finished days among those numbered 1 to `latest`. An excused day breaks nothing."""
    current = best = 0
    for number in range(min(finished, default=latest + 1), latest + 1):
        if number in finished:
            current += 1
            best = max(best, current)
        elif number not in excused:
            current = 0
    return Streak(current, best)
