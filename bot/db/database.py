"""Either database: one connection that writes and two that read, each on its own thread."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar

from bot.db.batches import Batcher, Job, Session
from bot.db.connection import Connection
from bot.db.events import ShardsLost
from bot.db.location import Location
from bot.db.shards import ALL, Shards
from bot.db.sqlite import migrate
from bot.db.sqlite import session as sqlite

T = TypeVar("T")


class Database:
    """A job is a plain function, so no other task can run in the middle of its transaction."""

    def __init__(self, location: Location, shards: Shards = ALL) -> None:
        self.location, self.shards = location, shards
        self._listeners: dict[type, list[Callable[[Any], object]]] = {}
        self.batchers = [Batcher(session, self._tell) for session in self._sessions()]
        self._writer, self._reader, self._long_reader = self.batchers

    def _sessions(self) -> list[Session]:
        where = self.location
        if isinstance(where, Path):
            return [sqlite.Writer(where), sqlite.Reader(where), sqlite.Reader(where)]
        from bot.db.postgres.session import Reader
        from bot.db.postgres.writer import Writer

        readers = [Reader(where), Reader(where)]
        for reader in readers:
            self.listen(ShardsLost, reader.abandon)
        return [Writer(where, self.shards, self._tell), *readers]

    async def open(self) -> None:
        """On PostgreSQL, this waits for as long as another process holds any of the shards."""
        try:
            for batcher in self.batchers:
                await batcher.session.open()
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        for batcher in reversed(self.batchers):
            await batcher.close()

    async def read(self, job: Callable[[Connection], T]) -> T:
        found: T = await self._reader.submit(Job(job))
        return found

    async def read_long(self, job: Callable[[Connection], T]) -> T:
        """For a job that goes through all of a server's players, so that no answer waits for it."""
        found: T = await self._long_reader.submit(Job(job))
        return found

    async def write(self, job: Callable[[Connection], T], *, only: int | None = None) -> T:
        """Returns once the job is on disk. If it raises, none of it is.

        No other process writes meanwhile, unless `only` is given: the id of the one player or
        server whose rows the job changes. It then runs beside such jobs with other ids, and is
        run again if they collide or another fails, so it must change nothing but the database.
        """
        done: T = await self._writer.submit(Job(job, only))
        return done

    def listen(self, event_type: type[T], listener: Callable[[T], object]) -> None:
        self._listeners.setdefault(event_type, []).append(listener)

    def _tell(self, event: object) -> None:
        for listener in self._listeners.get(type(event), ()):
            listener(event)

    async def empty_log(self) -> None:
        """SQLite's log keeps old pages. PostgreSQL's is the operator's to look after."""
        if isinstance(self.location, Path):
            await asyncio.to_thread(sqlite.empty_log, self.location)


def snapshot(location: Location) -> AbstractContextManager[Connection]:
    """A read-only view of one instant, on a connection of its own."""
    if isinstance(location, Path):
        return migrate.snapshot(location)
    from bot.db.postgres import session

    return session.snapshot(location)
