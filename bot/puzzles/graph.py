"""Which words are one letter apart.

Words that differ only at one place are a family, such as COLD, BOLD and GOLD. A word's neighbours
are the others in its families. Links are never listed, so time and memory grow with the number of
words however alike they are. Words and families go by number, and words are numbered in order.
"""

import numpy as np
from numpy.typing import NDArray

from bot.words.sorted_words import SortedWords

Numbers = NDArray[np.integer]
Flags = NDArray[np.bool_]

NO_FAMILY = 0
"""An empty family, for each place where a word has no relatives."""


def differences(word: str, other: str) -> list[int]:
    """The positions at which two words of one length differ."""
    return [place for place, (a, b) in enumerate(zip(word, other, strict=True)) if a != b]


class Graph:
    def __init__(self, words: SortedWords, common: SortedWords, ends: SortedWords) -> None:
        self.words, self.common, self.ends = words, words.among(common), words.among(ends)
        self.letters = letters = words.letters()
        self._families = np.zeros((len(words), words.length), np.uint32)
        members, sizes = [], [np.zeros(1, np.intp)]
        order = np.arange(len(words), dtype=np.min_scalar_type(len(words)))
        for place in reversed(range(words.length)):
            # The words are in order of their other letters, so each family stands together.
            ordered = letters.take(order, axis=1)
            differs = ordered[:, 1:] != ordered[:, :-1]
            differs[place] = False
            size = np.diff(np.flatnonzero(differs.any(axis=0)), prepend=-1, append=len(words) - 1)
            members.append(order[(size > 1).repeat(size)])
            size, first = size[size > 1], sum(map(len, sizes))
            self._families[members[-1], place] = np.arange(first, first + len(size)).repeat(size)
            sizes.append(size)
            order = order[ordered[place].argsort(kind="stable")]
        self._members = np.concatenate(members)
        self._sizes = np.concatenate(sizes)
        self._stops = self._sizes.cumsum(dtype=np.int32)
        self.family_count = len(self._sizes)
        self._families = self._families.astype(np.min_scalar_type(self.family_count))

    @property
    def bytes(self) -> int:
        arrays = [each for each in vars(self).values() if isinstance(each, np.ndarray)]
        return self.words.bytes + sum(each.nbytes for each in arrays)

    def families(self, words: Numbers) -> Numbers:
        """A row for each word, with its family at each place."""
        return self._families.take(words, axis=0).astype(np.intp)

    def members(self, families: Numbers) -> Numbers:
        """Their words. One that is in several of the families comes several times."""
        sizes = self._sizes[families]
        places = (self._stops[families] - np.add.accumulate(sizes)).repeat(sizes)
        places += np.arange(len(places))
        found: Numbers = self._members[places]
        return found

    def beside(self, word: int) -> list[int]:
        """The neighbours of one word, in order."""
        members, sizes, stops = self._members.data, self._sizes.data, self._stops.data
        found: set[int] = set()
        for family in self._families[word].tolist():
            found.update(members[stops[family] - sizes[family] : stops[family]])
        found.discard(word)
        return sorted(found)

    def neighbours(self, word: str) -> list[str]:
        return [self.words[other] for other in self.beside(self.words.index(word))]
