"""Tables for searching word lists, kept while there is room.

A table is found by the content of the words that it was built from. So servers with the same
words share it, and a list that is loaded again, or sent to a worker, finds it ready.
"""

from collections.abc import Callable, Hashable
from operator import itemgetter
from sys import getsizeof
from threading import Lock
from typing import ParamSpec, Protocol, TypeVar

from cachetools import LRUCache, cached

# The graphs of 200 lists as large as the English one, at the lengths of any one day.
MOST_BYTES = 64 * 2**20
_BYTES_OF_AN_ENTRY = 1000


class Table(Protocol):
    @property
    def bytes(self) -> int: ...


Built = TypeVar("Built", bound=Table)
Arguments = ParamSpec("Arguments")

# Each table is kept beside its weight.
_tables: LRUCache[Hashable, tuple[Table, int]] = LRUCache(MOST_BYTES, itemgetter(1))
_lock = Lock()


def bytes_of(words: frozenset[str]) -> int:
    return getsizeof(words) + sum(map(getsizeof, words))


def kept(build: Callable[Arguments, Built]) -> Callable[Arguments, Built]:
    """Caches a function of immutable, positional arguments."""

    @cached(_tables, lambda *arguments: (build, *arguments), lock=_lock)
    def weighed(*arguments: Arguments.args, **named: Arguments.kwargs) -> tuple[Built, int]:
        table = build(*arguments, **named)
        # The key keeps a server's edits alive, and they can far outweigh the table.
        edits = sum(bytes_of(each) for each in arguments if isinstance(each, frozenset))
        # The very largest list counts for less than it weighs, or each search would build it.
        return table, min(table.bytes + edits + _BYTES_OF_AN_ENTRY, MOST_BYTES // 2)

    return lambda *arguments, **named: weighed(*arguments, **named)[0]
