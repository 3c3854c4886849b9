"""Words of one length, held in a twentieth of the memory that a set would take."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from sys import getsizeof

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class SortedWords:
    text: str
    """The words in order, with a space between them. So each lies at a known place."""
    length: int

    @classmethod
    def of(cls, words: Iterable[str], length: int) -> "SortedWords":
        return cls(" ".join(sorted(word for word in words if len(word) == length)), length)

    def __len__(self) -> int:
        return (len(self.text) + 1) // (self.length + 1)

    def __getitem__(self, index: int) -> str:
        start = index * (self.length + 1)
        return self.text[start : start + self.length]

    def __iter__(self) -> Iterator[str]:
        return iter(self.text.split())

    def __contains__(self, word: str) -> bool:
        return self.find(word) is not None

    def find(self, word: str) -> int | None:
        text, length = self.text, self.length
        starts = range(0, len(text), length + 1)
        index = bisect_left(starts, word, key=lambda start: text[start : start + length])
        return index if index < len(starts) and self[index] == word else None

    def index(self, word: str) -> int:
        if (index := self.find(word)) is None:
            raise ValueError(word)
        return index

    def edited(self, added: Set[str], removed: Set[str]) -> "SortedWords":
        kept = [word for word in self if word not in removed and word not in added]
        return self.of([*kept, *added], self.length)

    def letters(self) -> NDArray[np.unsignedinteger]:
        """Code points, with a row for each place in a word and a column for each word."""
        points = self._array().view(np.uint32).reshape(-1, self.length + 1)[:, :-1]
        return points.T.astype(np.min_scalar_type(points.max(initial=0)), order="C")

    def among(self, others: "SortedWords") -> NDArray[np.bool_]:
        """For each of these words, whether it is one of the others."""
        mine, theirs = self._array(), others._array()
        found = np.zeros(len(mine), bool)
        if len(mine):
            nearest = mine.searchsorted(theirs).clip(max=len(mine) - 1)
            found[nearest[mine[nearest] == theirs]] = True
        return found

    def _array(self) -> NDArray[np.str_]:
        spaced = f"{self.text} " if self.text else ""
        return np.frombuffer(spaced.encode("utf-32-le"), f"<U{self.length + 1}")

    @property
    def bytes(self) -> int:
        return getsizeof(self.text)
