"""What a year of dailies has used, so that the next can be different."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

WINDOW = 365
"""The caps on words hold for any this many dailies in a row, of one game and difficulty."""


class Use(NamedTuple):
    """What one daily used."""

    start: str
    goal: str | None
    words: Sequence[str]
    """From `Game.spends`."""


@dataclass(frozen=True)
class Recent:
    """In how many of the dailies each word was an end, and in how many it was spent."""

    ends: Counter[str] = field(default_factory=Counter)
    words: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, uses: Sequence[Use]) -> "Recent":
        starts, goals, words = zip(*uses, strict=True) if uses else ((), (), ())
        return cls(Counter(filter(None, starts + goals)), Counter(chain.from_iterable(words)))


def excess(counts: Counter[str], words: Iterable[str], cap: int) -> int:
    """How far past the cap one more use would take the most used of the words. 0 if within it."""
    return max(0, max((counts.get(word, 0) for word in words), default=0) + 1 - cap)
