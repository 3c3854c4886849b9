"""Where work runs when it is too slow for the event loop."""

import asyncio
import pickle
import sys
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from types import SimpleNamespace
from typing import TypeVar, TypeVarTuple, cast

from bot.errors import OperatorError, Refusal
from bot.puzzles.budget import Budget
from bot.runtime.queues import Queues

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

IMPORT_ROOT = Path(__file__).parents[2]
_LONGEST_PROCESS_SECONDS = 120
_PIECE_BYTES = 2**16


class Workers:
    """Each job names its owner: a server, a word list, or None for the whole bot.

    An owner has one thread and one process at a time, so owners take turns.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(6, "search")
        self._processes = asyncio.Semaphore(2)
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

    async def caught_up(self, owner: Hashable) -> None:
        """Waits for the jobs that the owner has in line for a thread."""
        async with self._for_threads.turn(owner):
            pass

    async def in_process(
        self, guild_id: int | None, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """For work of seconds. A thread would hold the interpreter's lock, and keep its memory.

        Not multiprocessing, which would import the main script of whoever embeds the bot again.
        """
        async with self.for_processes.turn(guild_id), self._processes:
            outcome = await _call_child(_pickled((work, arguments)))
        if isinstance(outcome, Refusal | OperatorError):
            raise outcome
        return cast(T, outcome)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def _pickled(call: object) -> list[bytes]:
    """In parts. An upload is one of them as it stands, where `dumps` would copy it."""
    parts: list[bytes] = []
    pickle.dump(call, SimpleNamespace(write=parts.append))
    return parts


async def _send(call: list[bytes], pipe: asyncio.StreamWriter) -> None:
    """In pieces, or answers would wait while a whole upload was copied."""
    for part in call:
        for start in range(0, len(part), _PIECE_BYTES):
            pipe.write(part[start : start + _PIECE_BYTES])
            await pipe.drain()
    pipe.close()


async def _call_child(call: list[bytes]) -> object:
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot.runtime.child_process", cwd=IMPORT_ROOT, stdin=PIPE, stdout=PIPE
    )
    try:
        async with asyncio.timeout(_LONGEST_PROCESS_SECONDS):
            with suppress(ConnectionError):  # Its status will tell of that.
                await _send(call, cast(asyncio.StreamWriter, child.stdin))
            output, _ = await child.communicate()
    except TimeoutError:
        raise Refusal("That file took too long to read. Send a shorter list.") from None
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        raise ChildProcessError(f"The worker process exited with status {child.returncode}.")
    return pickle.loads(output)
