"""Where work runs when it is too slow for the event loop."""

import asyncio
import pickle
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import PIPE
from typing import TypeVar, TypeVarTuple, cast

from bot.errors import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_IMPORT_ROOT = Path(__file__).parents[2]
_LONGEST_PROCESS_SECONDS = 120
_LONGEST_REST_SECONDS = 0.1


class Workers:
    """Each job names the server that it is for, or None if it is for the whole bot."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(4, "search")
        self._one_in_background = asyncio.Lock()
        self._one_process = asyncio.Lock()
        self.in_line = 0
        self.in_threads = 0
        self.in_processes = 0

    async def in_thread(
        self, guild_id: int | None, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """For work of milliseconds on structures that are already in memory."""
        self.in_threads += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)
        finally:
            self.in_threads -= 1

    async def in_background(
        self, guild_id: int | None, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """In a thread, for work that may fall due in every server at once. Players come first.

        Threads share the interpreter with the event loop, so these jobs run one at a time. A job
        that had to wait for the interpreter then leaves it free for as long again.
        """

        def timed() -> tuple[T, float]:
            began, working = time.monotonic(), time.thread_time()
            result = work(*arguments)
            return result, time.monotonic() - began - (time.thread_time() - working)

        self.in_line += 1
        try:
            await self._one_in_background.acquire()
        finally:
            self.in_line -= 1
        try:
            result, waited = await self.in_thread(guild_id, timed)
            await asyncio.sleep(min(waited, _LONGEST_REST_SECONDS))
        finally:
            self._one_in_background.release()
        return result

    async def in_process(
        self, guild_id: int | None, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """For work of seconds. A thread would hold the interpreter's lock, and keep its memory.

        Not multiprocessing, which would import the main script of whoever embeds the bot again.
        """
        self.in_processes += 1
        try:
            async with self._one_process:
                outcome = await _call_child(pickle.dumps((work, arguments)))
        finally:
            self.in_processes -= 1
        if isinstance(outcome, Refusal):
            raise outcome
        return cast(T, outcome)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


async def _call_child(call: bytes) -> object:
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot.services.isolated", cwd=_IMPORT_ROOT, stdin=PIPE, stdout=PIPE
    )
    try:
        async with asyncio.timeout(_LONGEST_PROCESS_SECONDS):
            output, _ = await child.communicate(call)
    except TimeoutError:
        raise Refusal("That file took too long to read. Send a shorter list.") from None
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        raise ChildProcessError(f"The worker process exited with status {child.returncode}.")
    return pickle.loads(output)
