"""What a generated ladder should measure up to: its par, its effort and how fresh its words are."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from bot.puzzles.game import Band, Difficulty, Route
from bot.puzzles.recent import Recent, excess


class Efforts(NamedTuple):
    least: float
    most: float

    def gap(self, effort: float) -> float:
        return max(self.least - effort, effort - self.most, 0)


BANDS: Mapping[Difficulty, Band] = {
    "easy": Band((4,), range(3, 5)),
    "normal": Band((4,), range(5, 7)),
    "hard": Band((4, 5), range(7, 10)),
}
# The gaps between them allow for people who are unlike the model.
EFFORTS: Mapping[Difficulty, Efforts] = {
    "easy": Efforts(0, 6),
    "normal": Efforts(9, 17),
    "hard": Efforts(24, inf),
}
# Related pairs are scarce, so they need only lie well clear of the next difficulty's middle.
RELATED_EFFORTS: Mapping[Difficulty, Efforts] = {
    "easy": Efforts(0, 12),
    "normal": Efforts(5.5, 32),
    "hard": Efforts(18, inf),
}
MOST_SOLUTIONS = 10
MOST_ENDS = 3


def over_caps(recent: Recent, route: Route) -> int:
    """How far past a cap the ladder with this solution would go. 0 if it is within both."""
    return max(
        excess(recent.words, route, MOST_SOLUTIONS),
        excess(recent.ends, (route[0], route[-1]), MOST_ENDS),
    )


def any_at_cap(recent: Recent) -> bool:
    caps = ((recent.words, MOST_SOLUTIONS), (recent.ends, MOST_ENDS))
    return any(excess(counts, counts, cap) for counts, cap in caps)
