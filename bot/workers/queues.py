"""A bounded queue for each server, so that a server's heavy work waits only behind its own."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from bot.errors import Refusal


class Queues:
    def __init__(self, longest: int) -> None:
        self._longest = longest
        self._lengths: Counter[Hashable] = Counter()
        self._fronts: dict[Hashable, asyncio.Lock] = {}

    def __len__(self) -> int:
        return self._lengths.total()

    def __contains__(self, owner: Hashable) -> bool:
        return owner in self._lengths

    def check_room(self, owner: Hashable) -> None:
        if self._lengths[owner] >= self._longest:
            raise Refusal("I'm still busy with earlier requests. Try again in a minute.")

    @asynccontextmanager
    async def enter(self, owner: Hashable) -> AsyncIterator[None]:
        self.check_room(owner)
        self._lengths[owner] += 1
        try:
            async with self._fronts.setdefault(owner, asyncio.Lock()):
                yield
        finally:
            self._lengths[owner] -= 1
            if not self._lengths[owner]:
                del self._lengths[owner], self._fronts[owner]
