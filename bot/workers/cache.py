"""Things that are slow to load, kept in memory while there is room."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from threading import Lock
from typing import Generic, Protocol, TypeVar

from cachetools import LRUCache

_BYTES_OF_AN_ENTRY = 1000


class Weighed(Protocol):
    @property
    def bytes(self) -> int: ...


T = TypeVar("T", bound=Weighed)


class LoadingCache(Generic[T]):
    def __init__(self, most_bytes: int) -> None:
        self._kept: LRUCache[Hashable, T] = LRUCache(
            most_bytes, lambda value: min(value.bytes + _BYTES_OF_AN_ENTRY, most_bytes)
        )
        self._lock = Lock()
        self._loading: dict[Hashable, asyncio.Future[T]] = {}

    def peek(self, key: Hashable) -> T | None:
        """If it is loaded. Any thread may ask."""
        with self._lock:
            return self._kept.get(key)

    async def get(self, key: Hashable, read: Callable[[], Awaitable[T]]) -> T:
        """Those who ask while it is loading share the one load."""

        async def load() -> T:
            try:
                loaded = await read()
                with self._lock:
                    self._kept[key] = loaded
                return loaded
            finally:
                del self._loading[key]

        if (found := self.peek(key)) is not None:
            return found
        if key not in self._loading:
            self._loading[key] = asyncio.create_task(load())
        return await asyncio.shield(self._loading[key])
