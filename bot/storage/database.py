"""The SQLite file: one connection that writes and two that read, each on its own thread."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.errors import OperatorError
from bot.storage.connection import Connection
from bot.storage.migrate import migrate

T = TypeVar("T")
DatabaseError = sqlite3.Error
Job = Callable[[Connection], Any]

_LOCK_WAIT_SECONDS = 2.0
_CHECKPOINT_WAIT_SECONDS = 0.1
_LARGEST_BATCH = 200


class Database:
    """A job is a plain function, so no other task can run in the middle of its transaction."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._listeners: dict[type, Callable[[Any], object]] = {}
        self._writer = _Lane("BEGIN IMMEDIATE")
        self._reader = _Lane("BEGIN")
        self._long_reader = _Lane("BEGIN")

    async def open(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            await asyncio.to_thread(migrate, self.path)
            await self._writer.open(self.path, "synchronous = FULL", "foreign_keys = ON")
            for reader in (self._reader, self._long_reader):
                await reader.open(self.path, "query_only = ON")
        except (OSError, sqlite3.Error) as error:
            await self.close()
            raise OperatorError(f"Can't open the database {self.path}: {error}.") from error

    async def close(self) -> None:
        await self._long_reader.close()
        await self._reader.close()
        await self._writer.close()

    async def read(self, job: Callable[[Connection], T]) -> T:
        return await self._reader.submit(job)

    async def read_long(self, job: Callable[[Connection], T]) -> T:
        """For a job that goes through all of a server's players, so that no answer waits for it."""
        return await self._long_reader.submit(job)

    async def write(self, job: Callable[[Connection], T]) -> T:
        """Returns once the job is on disk. If it raises, none of it is."""

        def announcing(db: Connection) -> T:
            db.events = events
            return job(db)

        events: list[object] = []
        result = await self._writer.submit(announcing)
        for event in events:
            if listener := self._listeners.get(type(event)):
                listener(event)
        return result

    def listen(self, event_type: type[T], listener: Callable[[T], object]) -> None:
        self._listeners[event_type] = listener

    async def empty_log(self) -> None:
        """The write-ahead log keeps old pages. A long read puts this off until the next call."""

        def checkpoint() -> None:
            with closing(sqlite3.connect(self.path, timeout=_CHECKPOINT_WAIT_SECONDS)) as db:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

        await asyncio.to_thread(checkpoint)


class _Lane:
    """Runs the jobs that are waiting as one batch, which shares a thread hop and a commit."""

    def __init__(self, begin: str) -> None:
        self._begin = begin
        self._connection: aiosqlite.Connection | None = None
        self._waiting: list[tuple[Job, asyncio.Future[Any]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def open(self, path: Path, *pragmas: str) -> None:
        connecting = aiosqlite.connect(
            path, isolation_level=None, timeout=_LOCK_WAIT_SECONDS, factory=Connection
        )
        # A program that never closes the bot must still be able to exit. The WAL makes that safe.
        connecting._thread.daemon = True
        self._connection = await connecting
        for pragma in (*pragmas, "secure_delete = ON", "temp_store = MEMORY"):
            await self._connection.execute_fetchall(f"PRAGMA {pragma}")

    async def close(self) -> None:
        if self._draining:
            await asyncio.wait([self._draining])
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()

    def submit(self, job: Callable[[Connection], T]) -> "asyncio.Future[T]":
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, future))
        if not self._draining or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return future

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
            try:
                outcomes = await self._on_thread([job for job, _ in batch])
            except Exception as error:
                outcomes = [(None, error)] * len(batch)
            for (_, future), (value, failure) in zip(batch, outcomes, strict=True):
                if future.cancelled():
                    continue
                if failure:
                    future.set_exception(failure)
                else:
                    future.set_result(value)

    async def _on_thread(self, jobs: list[Job]) -> list[tuple[Any, Exception | None]]:
        if not self._connection:
            raise sqlite3.ProgrammingError("The database is closed.")
        # aiosqlite has no public way to run a function on its thread.
        run: Callable[..., Any] = self._connection._execute
        return list(await run(self._transact, self._connection._conn, jobs))

    def _transact(self, db: Connection, jobs: list[Job]) -> list[tuple[Any, Exception | None]]:
        outcomes: list[tuple[Any, Exception | None]] = []
        db.execute(self._begin)
        with db:
            for job in jobs:
                db.execute("SAVEPOINT job")
                try:
                    outcomes.append((job(db), None))
                except Exception as error:
                    if not db.in_transaction:
                        raise  # SQLite gave up the whole transaction, as it may on a full disk.
                    db.execute("ROLLBACK TO job")
                    outcomes.append((None, error))
                db.execute("RELEASE job")
        return outcomes
