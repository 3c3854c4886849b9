"""A second process, of low priority, for work that may fall due in every server at once."""

import asyncio
import logging
import pickle
import sys
import time
from collections.abc import Callable, Hashable
from itertools import count
from typing import Any, TypeVar, TypeVarTuple, cast

from bot.errors import Refusal
from bot.puzzles.lexicon import Lexicon
from bot.runtime.lexicon_cache import LexiconCache
from bot.runtime.queues import Queues
from bot.runtime.workers import IMPORT_ROOT, Workers
from bot.runtime.workshop_jobs import REPLY_HEADER, Job, WorkshopError, pickled
from bot.storage.tables.word_lists import LexiconKey

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_IDLE_SECONDS = 60
_LONGEST_JOB_SECONDS = 120
_HEAD_START_SECONDS = 2


class _Stopped(WorkshopError):
    pass


class _Process(asyncio.SubprocessProtocol):
    transport: asyncio.SubprocessTransport

    def __init__(self) -> None:
        self.ended = asyncio.Event()
        self._numbers, self._received = count(), bytearray()
        self._awaited: dict[int, asyncio.Future[bytes | None]] = {}

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.SubprocessTransport, transport)

    async def ask(self, job: Job, rank: float) -> object:
        number = next(self._numbers)
        pipe = cast(asyncio.WriteTransport, self.transport.get_pipe_transport(0))
        pipe.write(pickle.dumps((rank, number, pickled(job))))
        self._awaited[number] = reply = asyncio.get_running_loop().create_future()
        # On a timer of its own, so that a hang is ended even if the caller has given up.
        hung = asyncio.get_running_loop().call_later(_LONGEST_JOB_SECONDS, self.transport.close)
        reply.add_done_callback(lambda _: hung.cancel())
        if (outcome := await asyncio.shield(reply)) is None:
            # Not shown: it is for the log.
            raise _Stopped(f"The workshop stopped with status {self.transport.get_returncode()}.")
        return pickle.loads(outcome)

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._received += data
        while len(self._received) >= REPLY_HEADER.size:
            number, size = REPLY_HEADER.unpack_from(self._received)
            if len(self._received) < (end := REPLY_HEADER.size + size):
                return
            self._awaited.pop(number).set_result(bytes(self._received[REPLY_HEADER.size : end]))
            del self._received[:end]

    def connection_lost(self, exc: Exception | None) -> None:
        self.transport.close()
        self.ended.set()
        for reply in self._awaited.values():
            reply.set_result(None)


class Workshop:
    """The process starts with the first job and ends when idle. An owner has one job in it.

    A job may be run twice, so it must change nothing. Its searches have a budget.
    """

    def __init__(self, lexicons: LexiconCache, workers: Workers) -> None:
        self._lexicons, self._workers = lexicons, workers
        self._lines = Queues(200)
        self._process: _Process | None = None
        self._starting, self._closed = asyncio.Lock(), False
        self._idle: asyncio.TimerHandle | None = None

    @property
    def jobs(self) -> int:
        return len(self._lines)

    async def run(self, owner: Hashable, work: Callable[[], T], *, watched: bool = False) -> T:
        """`watched` jobs, which a person is waiting for, have a head start and a separate line."""
        return cast(T, await self._in_turn(owner, Job(work, ()), watched))

    async def with_lexicon(
        self,
        owner: Hashable,
        shelf: tuple[LexiconKey, int],
        work: Callable[[Lexicon, *Arguments], T],
        *arguments: *Arguments,
    ) -> T:
        lexicon = await self._lexicons.lexicon(*shelf)
        return cast(T, await self._in_turn(owner, Job(work, (lexicon, *arguments)), False))

    async def _in_turn(self, owner: Hashable, job: Job, watched: bool) -> Any:
        if self._idle:
            self._idle.cancel()
        try:
            async with self._lines.turn((owner, watched)):
                return await self._do(job, time.monotonic() - watched * _HEAD_START_SECONDS)
        finally:
            if self._process and not self._lines:
                stop = self._process.transport.close
                self._idle = asyncio.get_running_loop().call_later(_IDLE_SECONDS, stop)

    async def _do(self, job: Job, rank: float) -> object:
        try:
            outcome = await self._ask(job, rank)
        except _Stopped as error:
            log.warning("%s Trying a job again.", error)
            outcome = await self._ask(job, rank)
        if isinstance(outcome, Refusal | WorkshopError):
            raise outcome
        return outcome

    async def _ask(self, job: Job, rank: float) -> object:
        return await (await self._running()).ask(job, rank)

    async def _in_thread(self, job: Job) -> object:
        """In a line of its own, since the owner has already had to wait its turn."""
        return await self._workers.in_thread(object(), job.work, *job.arguments)

    async def _running(self) -> _Process:
        async with self._starting:
            if self._closed:
                raise asyncio.CancelledError  # As a thread's job is, when the bot stops.
            if not self._process or self._process.transport.is_closing():
                command = (sys.executable, "-m", "bot.runtime.workshop_process")
                _, self._process = await asyncio.get_running_loop().subprocess_exec(
                    _Process, *command, cwd=IMPORT_ROOT, stderr=None
                )
            return self._process

    async def close(self) -> None:
        self._closed = True
        if self._idle:
            self._idle.cancel()
        if self._process:
            self._process.transport.close()
            await self._process.ended.wait()
