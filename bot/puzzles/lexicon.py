"""The words of one length, with the search structures built from them on demand."""

from collections.abc import Callable, Collection, Hashable, Iterable, Set
from heapq import merge
from itertools import islice
from sys import getsizeof
from typing import Any, Protocol, TypeVar, TypeVarTuple, cast

from bot.puzzles.graph import EditedGraph, Graph, build_graph
from bot.words.wordlist import WordList


class Table(Protocol):
    @property
    def bytes(self) -> int: ...


T = TypeVar("T")
GameTable = TypeVar("GameTable", bound=Table)
Arguments = TypeVarTuple("Arguments")

_BYTES_OF_AN_EMPTY_LEXICON = 2000
_SORTED_AT_ONCE = 30_000


class Lexicon:
    def __init__(self, words: WordList, length: int) -> None:
        """`words` must already be cut to this length."""
        self.words = words
        self.length = length
        self.spelling = words.spelling
        self.added: Set[str] = frozenset()
        self.blocked: Set[str] = frozenset()
        self.on_growth: Callable[[], object] = lambda: None
        """Called on the thread that has just built a table."""
        self._tables: dict[Hashable, Any] = {}
        self.bytes = _BYTES_OF_AN_EMPTY_LEXICON + self._weigh_words()
        """What this lexicon alone keeps in memory, with every table built so far."""

    def _weigh_words(self) -> int:
        words = self.words
        tiers = {id(tier): getsizeof(tier) for tier in (words.accepted, words.common, words.ends)}
        strings = (words.accepted, words.offensive, words.spellings, words.spellings.values())
        return sum(tiers.values()) + getsizeof(words.spellings) + sum(map(_weigh_strings, strings))

    @property
    def shared(self) -> "Lexicon":
        """The list without a server's edits. What is built from it serves every server."""
        return self

    def accepts(self, word: str) -> bool:
        return word in self.added or (word in self.words.accepted and word not in self.blocked)

    def is_common(self, word: str) -> bool:
        return word in self.words.common and word not in self.blocked

    def is_banned(self, word: str) -> bool:
        return word in self.blocked or (word in self.words.offensive and word not in self.added)

    def accepting(self, words: Set[str]) -> "Lexicon":
        """With these words too."""
        return EditedLexicon(self.shared, {*self.added, *words}, self.blocked) if words else self

    @property
    def graph(self) -> Graph:
        return self._table("graph", self._build_graph, _weigh_graph)

    def _build_graph(self) -> Graph:
        return build_graph(self.words.accepted, self.length)

    @property
    def sorted_ends(self) -> list[str]:
        return self._sorted(self.words.ends)

    @property
    def sorted_common(self) -> list[str]:
        return self._sorted(self.words.common)

    @property
    def sorted_accepted(self) -> list[str]:
        return self._sorted(self.words.accepted)

    def _sorted(self, tier: Set[str]) -> list[str]:
        """In a list without counts the tiers are one set, which is sorted once."""
        return self.shared._table(("sorted", id(tier)), lambda: _in_order(tier), getsizeof)

    def derived(
        self, build: Callable[["Lexicon", *Arguments], GameTable], *arguments: *Arguments
    ) -> GameTable:
        """A game's own table, built once and counted in this lexicon's weight."""
        table: GameTable | None = self._tables.get((build, arguments))
        if table is None:
            return self._table(
                (build, arguments), lambda: build(self, *arguments), lambda built: built.bytes
            )
        return table

    def _table(self, key: Hashable, build: Callable[[], T], weigh: Callable[[T], int]) -> T:
        """Not cached_property, whose one lock would make every lexicon wait for the slowest."""
        if key not in self._tables:
            table = build()
            weight = weigh(table)
            if self._tables.setdefault(key, table) is table:
                self.bytes += weight
                self.on_growth()
        return cast(T, self._tables[key])


class EditedLexicon(Lexicon):
    """A server's edits laid over a shared lexicon, which is never copied.

    `words` and the sorted lists are the shared ones: ask `accepts` and `is_common` about a word.
    """

    def __init__(self, shared: Lexicon, added: Set[str], blocked: Set[str]) -> None:
        super().__init__(shared.words, shared.length)
        self._shared = shared
        self.added = frozenset(word for word in added if len(word) == self.length)
        self.blocked = blocked
        self.bytes += sum(getsizeof(each) + _weigh_strings(each) for each in (self.added, blocked))

    def _weigh_words(self) -> int:
        return 0

    def _build_graph(self) -> Graph:
        return EditedGraph(self._shared.graph, self.length, self.added, self.blocked)

    @property
    def shared(self) -> Lexicon:
        return self._shared


def _weigh_strings(words: Collection[str]) -> int:
    return sum(getsizeof(word) for word in words)


def _weigh_graph(graph: Graph) -> int:
    return getsizeof(graph) + sum(getsizeof(links) for links in graph.values() if links)


def _in_order(words: Iterable[str]) -> list[str]:
    """Sorted in pieces, since no other thread can run during a sort."""
    rest = iter(words)
    return list(merge(*iter(lambda: sorted(islice(rest, _SORTED_AT_ONCE)), [])))
