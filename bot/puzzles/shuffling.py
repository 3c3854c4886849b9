"""Trying things in a random order."""

from collections.abc import Iterator
from random import Random


def shuffled(size: int, rng: Random) -> Iterator[int]:
    """A lazy Fisher-Yates shuffle: most searches stop after a few words."""
    moved: dict[int, int] = {}
    for last in range(size - 1, -1, -1):
        pick = rng.randint(0, last)
        yield moved.get(pick, pick)
        moved[pick] = moved.get(last, last)
