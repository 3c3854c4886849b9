"""The words of one length, with the search structures built from them on demand."""

from collections.abc import Set
from functools import cached_property
from typing import TYPE_CHECKING

from bot.puzzles.graph import EditedGraph, Graph, build_graph
from bot.words.wordlist import WordList

if TYPE_CHECKING:
    from bot.puzzles.nearest import DistanceTable


class Lexicon:
    def __init__(self, words: WordList, length: int) -> None:
        """`words` must already be cut to this length."""
        self.words = words
        self.length = length
        self.spelling = words.spelling
        self.added: Set[str] = frozenset()
        self.blocked: Set[str] = frozenset()
        self._tables: dict[bool, DistanceTable] = {}

    def accepts(self, word: str) -> bool:
        return word in self.added or (word in self.words.accepted and word not in self.blocked)

    def is_common(self, word: str) -> bool:
        return word in self.words.common and word not in self.blocked

    def is_banned(self, word: str) -> bool:
        return word in self.blocked or (word in self.words.offensive and word not in self.added)

    @cached_property
    def graph(self) -> Graph:
        return build_graph(self.words.accepted, self.length)

    @cached_property
    def letters(self) -> Set[str]:
        return frozenset("".join(self.words.accepted))

    @cached_property
    def sorted_ends(self) -> list[str]:
        return sorted(self.words.ends)

    @cached_property
    def sorted_common(self) -> list[str]:
        return sorted(self.words.common)

    def distance_table(self, wrap: bool) -> "DistanceTable":
        if wrap not in self._tables:
            # Imported here so that solving a ladder doesn't wait for numpy.
            from bot.puzzles.nearest import DistanceTable

            self._tables[wrap] = DistanceTable(
                self.words.accepted, self.length, self.spelling.alphabet, wrap
            )
        return self._tables[wrap]


class EditedLexicon(Lexicon):
    """A server's edits laid over a shared lexicon, which is never copied.

    `words` and the sorted lists are the shared ones: ask `accepts` and `is_common` about a word.
    """

    def __init__(self, shared: Lexicon, added: Set[str], blocked: Set[str]) -> None:
        super().__init__(shared.words, shared.length)
        self._shared = shared
        self.added = frozenset(word for word in added if len(word) == self.length)
        self.blocked = blocked

    @cached_property
    def graph(self) -> Graph:
        return EditedGraph(self._shared.graph, self._shared.letters, self.added, self.blocked)

    @cached_property
    def sorted_ends(self) -> list[str]:
        return self._shared.sorted_ends

    @cached_property
    def sorted_common(self) -> list[str]:
        return self._shared.sorted_common

    def distance_table(self, wrap: bool) -> "DistanceTable":
        return self._shared.distance_table(wrap)
