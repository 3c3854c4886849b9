"""Where work runs when it is too slow for the event loop."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from bot.errors import Refusal
from bot.puzzles.budget import Budget
from bot.runtime import pool
from bot.runtime.queues import Queues

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_FILE_SECONDS = 120
_PICTURE_SECONDS = 10
_SLOW_JOB_SECONDS = 0.25


class Workers:
    """Each job names its owner: a server, a word list, or None for the whole bot.

    An owner has one thread and one process at a time, so owners take turns.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(6, "search")
        self._in_background, self._for_posts = asyncio.Lock(), Queues(200)
        self._reading = asyncio.Semaphore(2)
        self._exporting = asyncio.Semaphore(2)
        self._drawing = asyncio.Semaphore(2)
        self._drawing_in_process = asyncio.Semaphore(2)
        self._for_exports, self._for_pictures = Queues(3), Queues(200)
        self._for_threads = Queues(200)
        self.for_processes = Queues(3)
        self.for_puzzles = Queues(25)
        """Puzzles made on request wait apart, so that a flood of them can't crowd out a hint."""

    @property
    def in_threads(self) -> int:
        return len(self._for_threads)

    @property
    def in_processes(self) -> int:
        return len(self.for_processes)

    async def in_thread(
        self, owner: Hashable, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """For work on structures that are already in memory. Its searches have a budget."""
        async with self._for_threads.turn(owner):
            return await asyncio.get_running_loop().run_in_executor(
                self._threads, lambda: Budget().run(work, *arguments)
            )

    async def in_background(
        self, guild_id: int, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """For a server's posts: on a thread, in a queue that members' requests can't fill.

        Every busy thread slows answers, so these run one at a time, unless one is slow.
        """
        async with self._for_posts.turn(guild_id):
            async with self._in_background:
                job = asyncio.create_task(self.in_thread((guild_id, "post"), work, *arguments))
                await asyncio.wait([job], timeout=_SLOW_JOB_SECONDS)
            return await job

    async def export(
        self, guild_id: int, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """On a thread. It may take seconds, so exports never have more than two."""
        async with self._for_exports.turn(guild_id), self._exporting:
            return await self.in_thread((guild_id, "export"), work, *arguments)

    async def in_process(
        self, guild_id: int | None, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """For reading a file, which may take much memory, hang or crash."""
        async with self.for_processes.turn(guild_id), self._reading:
            return await read_in_process(work, *arguments)

    async def draw(self, owner: Hashable, draw: Callable[[], bytes]) -> bytes:
        """On a thread. Only two at once, as a canvas takes some 10 MiB."""
        async with self._for_pictures.turn(owner), self._drawing:
            return await self.in_thread((owner, "picture"), draw)

    async def draw_in_process(self, draw: Callable[[], bytes]) -> bytes:
        async with self._drawing_in_process:
            try:
                return await pool.run(_PICTURE_SECONDS, draw)
            except (ChildProcessError, TimeoutError) as error:
                log.warning("Drawing a picture again, after %r", error)
                return await pool.run(_PICTURE_SECONDS, draw)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


async def read_in_process(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    try:
        return await pool.run(_FILE_SECONDS, work, *arguments)
    except TimeoutError:
        raise Refusal("That file took too long to read. Send a shorter list.") from None
    except ChildProcessError as error:
        log.info("A file was not read. %s", error)
        raise Refusal(
            "I couldn't finish reading that file. It may be too large once unpacked. "
            "Copy the words to a new file and send that."
        ) from None
