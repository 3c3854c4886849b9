"""Points, ranks and streaks."""

from collections.abc import Hashable, Iterable, Set
from dataclasses import dataclass

HINT_COST = 15
DAYS_PER_FREEZE = 7
MOST_FREEZES = 2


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
    freezes: int = 0
    """Those held."""
    earned: bool = False
    """The latest day earned one of them."""
    spent: int = 0
    """Freezes that have kept it going since the last day played before the latest."""

    @property
    def days_to_freeze(self) -> int:
        return DAYS_PER_FREEZE - self.current % DAYS_PER_FREEZE


def streak(
    finished: Set[int], excused: Set[int], latest: int, freezes_from: int | None = None
) -> Streak:
    """Runs of finished days among those numbered 1 to `latest`. An excused day breaks nothing.

    A freeze covers a missed day numbered `freezes_from` or later. With None, there are no freezes.
    """
    current = best = held = spent = 0
    earned = False
    for number in range(min(finished, default=latest + 1), latest + 1):
        earned = False
        if number in finished:
            current += 1
            best = max(best, current)
            if freezes_from is not None and current % DAYS_PER_FREEZE == 0 and held < MOST_FREEZES:
                held, earned = held + 1, True
            if number < latest:
                spent = 0
        elif number in excused:
            continue
        elif held and freezes_from is not None and number >= freezes_from:
            held, spent = held - 1, spent + 1
        else:
            current = held = spent = 0
    return Streak(current, best, held, earned, spent)
