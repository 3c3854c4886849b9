"""Jobs on the file, each connection on aiosqlite's thread."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import aiosqlite

from bot.db.batches import Job, Outcome, run_jobs
from bot.db.sqlite import files
from bot.db.sqlite.connection import SqliteConnection
from bot.db.sqlite.migrate import migrate
from bot.errors import OperatorError

LOCK_WAIT_SECONDS = 2.0
_CHECKPOINT_WAIT_SECONDS = 0.1


class SqliteSession:
    largest_batch = 200
    pragmas: tuple[str, ...]
    _begin: str

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection: aiosqlite.Connection | None = None

    async def open(self) -> None:
        try:
            await self._connect()
        except (OSError, sqlite3.Error) as error:
            raise OperatorError(f"Can't open the database {self._path}: {error}.") from error

    async def _connect(self) -> None:
        connecting = aiosqlite.connect(
            self._path, isolation_level=None, timeout=LOCK_WAIT_SECONDS, factory=SqliteConnection
        )
        # A program that never closes the bot must still be able to exit. The WAL makes that safe.
        connecting._thread.daemon = True
        self._connection = await connecting
        for pragma in (*self.pragmas, "secure_delete = ON", "temp_store = MEMORY"):
            await self._connection.execute_fetchall(f"PRAGMA {pragma}")

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()

    async def transact(self, jobs: list[Job]) -> list[Outcome]:
        if not self._connection:
            raise sqlite3.ProgrammingError("The database is closed.")
        # aiosqlite has no public way to run a function on its thread.
        run: Callable[..., Any] = self._connection._execute
        return list(await run(self._transact, self._connection._conn, jobs))

    def _transact(self, db: SqliteConnection, jobs: list[Job]) -> list[Outcome]:
        with db:
            db.begin(self._begin)
            return run_jobs(db, jobs)


class Reader(SqliteSession):
    pragmas = ("query_only = ON",)
    _begin = "BEGIN"


class Writer(SqliteSession):
    pragmas: tuple[str, ...] = ("synchronous = FULL", "foreign_keys = ON")
    _begin = "BEGIN IMMEDIATE"

    async def _connect(self) -> None:
        files.make_private(self._path)
        await asyncio.to_thread(migrate, self._path)
        await super()._connect()


def empty_log(path: Path) -> None:
    """A long read puts this off until the next call."""
    with closing(sqlite3.connect(path, timeout=_CHECKPOINT_WAIT_SECONDS)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
