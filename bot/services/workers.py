"""Where work runs when it is too slow for the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Workers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(4, "search")
        self.unfinished = 0

    async def in_thread(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return await self._run(self._threads, work, *arguments)

    async def _run(
        self, pool: ThreadPoolExecutor, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        self.unfinished += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)
        finally:
            self.unfinished -= 1

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
