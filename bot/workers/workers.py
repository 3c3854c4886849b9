"""Where work runs when it is too slow for the event loop."""

import asyncio
import logging
import os
import sys
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from bot import interpreter
from bot.errors import Refusal
from bot.puzzles.budget import Budget
from bot.puzzles.lexicon import Lexicon
from bot.workers import pool
from bot.workers.queues import Queues

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_FILE_SECONDS = 120
PICTURE_SECONDS = 10
SLOW_JOB_SECONDS = 0.25
SLOW_WORKER_SECONDS = 3  # It may have to start first.
# Of one length. Building the tables to search so many takes 10 ms or more.
_MANY_WORDS = 30_000
# Answers come first. On a busy host a reader still gets a third of another program's share.
_READER_NICENESS = 5


class Workers:
    """Each job names its owner: a server, a word list, or None for the whole bot.

    An owner has one thread and one process at a time, so none can hold up the others.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(6, "search")
        self._in_background, self._for_posts = asyncio.Lock(), Queues(200)
        self._on_large_lists = asyncio.Lock()
        self._reading = asyncio.Semaphore(2)
        self._exporting = asyncio.Semaphore(2)
        self._drawing = asyncio.Semaphore(2)
        self._drawing_in_process, self._next_picture = asyncio.Semaphore(2), asyncio.Lock()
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
        """For work on structures that are already in memory. Its searches have a budget.

        Pass a lexicon as one of the `arguments`: jobs on large ones leave threads for the rest.
        """

        def start() -> asyncio.Future[T]:
            loop = asyncio.get_running_loop()
            return loop.run_in_executor(self._threads, lambda: Budget().run(work, *arguments))

        async with self._for_threads.enter(owner):
            if any(map(_is_large_lexicon, arguments)):
                return await _one_at_a_time(self._on_large_lists, start, SLOW_JOB_SECONDS)
            return await start()

    async def in_background(
        self, guild_id: int, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """For a server's posts: on a thread, in a queue that members' requests can't fill."""
        async with self._for_posts.enter(guild_id):
            return await _one_at_a_time(
                self._in_background,
                lambda: self.in_thread((guild_id, "post"), work, *arguments),
                SLOW_JOB_SECONDS,
            )

    async def export(
        self, guild_id: int, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """On a thread. It may take seconds, so exports never have more than two."""
        async with self._for_exports.enter(guild_id), self._exporting:
            return await self.in_thread((guild_id, "export"), work, *arguments)

    async def in_process(
        self, guild_id: int | None, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """For reading a file, which may take much memory, hang or crash."""
        async with self.for_processes.enter(guild_id), self._reading:
            return await read_in_process(work, *arguments)

    async def draw(self, owner: Hashable, draw: Callable[[], bytes]) -> bytes:
        """On a thread. Only two at once, as a canvas takes some 10 MiB."""
        async with self._for_pictures.enter(owner), self._drawing:
            return await self.in_thread((owner, "picture"), draw)

    async def draw_in_process(self, draw: Callable[[], bytes]) -> bytes:
        """One worker keeps up with the rate limit. A second starts only beside one that is stuck.

        They aren't tuned as the bot is: giving each canvas back to the system slows drawing.
        """

        async def start() -> bytes:
            async with self._drawing_in_process:
                try:
                    return await pool.run(PICTURE_SECONDS, draw)
                except (ChildProcessError, TimeoutError) as error:
                    log.warning("Drawing a picture again, after %r", error)
                    return await pool.run(PICTURE_SECONDS, draw)

        return await _one_at_a_time(self._next_picture, start, SLOW_WORKER_SECONDS)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def _is_large_lexicon(argument: object) -> bool:
    return isinstance(argument, Lexicon) and len(argument.words.accepted) >= _MANY_WORDS


async def _one_at_a_time(
    lock: asyncio.Lock, start: Callable[[], Awaitable[T]], patience: float
) -> T:
    """Every busy job slows answers. After `patience` seconds, one finishes beside the next."""
    async with lock:
        job = asyncio.ensure_future(start())
        try:
            await asyncio.wait([job], timeout=patience)
        except asyncio.CancelledError:
            job.cancel()
            raise
    return await job


async def read_in_process(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    try:
        return await pool.run(_FILE_SECONDS, work, *arguments, prepare=_prepare_to_read)
    except TimeoutError:
        raise Refusal("That file took too long to read. Send a shorter list.") from None
    except ChildProcessError as error:
        log.info("A file was not read. %s", error)
        raise Refusal(
            "I couldn't finish reading that file. It may be too large once unpacked. "
            "Copy the words to a new file and send that."
        ) from None


def _prepare_to_read() -> None:
    interpreter.tune()
    if sys.platform != "win32":
        os.nice(_READER_NICENESS)
