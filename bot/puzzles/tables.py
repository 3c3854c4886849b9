"""Tables for searching word lists, kept while there is room.

A table is found by the content of the words that it was built from. So servers with the same
words share it, and a list that is loaded again, or sent to a worker, finds it ready.
"""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import ParamSpec, Protocol, TypeVar

from cachetools import LRUCache, cached

# The graphs of 200 lists as large as the English one, at the lengths of any one day.
MOST_BYTES = 64 * 2**20


class Table(Protocol):
    @property
    def bytes(self) -> int: ...


Built = TypeVar("Built", bound=Table)
Arguments = ParamSpec("Arguments")

# The very largest list counts for less than it weighs, or it would be built for each search.
_tables: LRUCache[Hashable, Table] = LRUCache(
    MOST_BYTES, lambda table: min(table.bytes, MOST_BYTES // 2)
)
_lock = Lock()


def kept(build: Callable[Arguments, Built]) -> Callable[Arguments, Built]:
    """Caches a function of immutable, positional arguments."""
    return cached(_tables, lambda *arguments: (build, *arguments), lock=_lock)(build)
