"""Jobs on a connection that is made again whenever it has dropped."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import TypeVar

from bot.db.batches import Job, Outcome, run_jobs
from bot.db.errors import OutageError, PostgresError
from bot.db.location import Url
from bot.db.postgres import schema
from bot.db.postgres.connection import PostgresConnection
from bot.errors import OperatorError

T = TypeVar("T")

_READING = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"


class Reader:
    # Past 64 savepoints in one transaction, every other session slows down.
    largest_batch = 60

    def __init__(self, url: Url, name: str = "doublets") -> None:
        self._url, self._name = url, name
        self._lost = False
        self._newest: PostgresConnection | None = None
        """Unlike `_db`, it is set while a connection is still being prepared."""
        self._db: PostgresConnection | None = None
        self._thread: ThreadPoolExecutor | None = None
        self._in_use = threading.Lock()

    async def open(self) -> None:
        self._thread, self._lost = ThreadPoolExecutor(1, "postgres"), False

    def abandon(self, _: object = None) -> None:
        """From any thread. Every job fails from now on, even one that is waiting for an answer."""
        self._lost = True
        self._abort()

    def _abort(self) -> None:
        if self._newest:
            self._newest.abort()

    async def close(self) -> None:
        if thread := self._thread:
            closed = self._on_thread(self._disconnect)
            self._thread = None
            await closed
            thread.shutdown(wait=False)

    async def transact(self, jobs: list[Job]) -> list[Outcome]:
        return await self._on_thread(lambda: self._transact(jobs))

    def _on_thread(self, work: Callable[[], T]) -> "asyncio.Future[T]":
        def on_its_thread() -> T:
            with self._in_use:
                return work()

        if not self._thread:
            raise PostgresError("the database is closed")
        return asyncio.get_running_loop().run_in_executor(self._thread, on_its_thread)

    def _transact(self, jobs: list[Job]) -> list[Outcome]:
        with self._transaction(_READING) as db:
            return run_jobs(db, jobs)

    @contextmanager
    def _transaction(self, opening: str) -> Iterator[PostgresConnection]:
        try:
            db = self._begin(opening)
        except PostgresError as error:
            raise OutageError(error) from error
        try:
            yield db
            db.commit()
        except BaseException as error:
            db.roll_back()
            if db.driver.closed:
                raise OutageError(error) from error
            raise

    def _begin(self, opening: str) -> PostgresConnection:
        """A connection that dropped while it was idle costs nobody an apology."""
        if self._db:
            try:
                self._db.begin(opening)
                return self._db
            except PostgresError:
                self._disconnect()
        self._db = self._connect()
        self._db.begin(opening)
        return self._db

    def _connect(self) -> PostgresConnection:
        if not self._lost:
            self._newest = db = PostgresConnection(self._url, self._name)
            if not self._lost:
                return db
            db.close()
        raise PostgresError("this process no longer holds its shards")

    def _disconnect(self) -> None:
        db, self._db = self._db, None
        if db:
            db.close()


@contextmanager
def connected(url: Url) -> Iterator[PostgresConnection]:
    """For one piece of work. Whatever fails is told in one line."""
    try:
        with closing(PostgresConnection(url)) as db:
            yield db
    except PostgresError as error:
        raise OperatorError(f"Can't use the database {url}: {error}.") from error


@contextmanager
def snapshot(url: Url) -> Iterator[PostgresConnection]:
    with connected(url) as db:
        db.begin(_READING)
        if not schema.stored_format(db, url):
            raise OperatorError(f"{url} is empty: it holds no Doublets data.")
        if not schema.is_current(db, url):
            raise OperatorError(f"{url} is in an older format. Start the bot to upgrade it.")
        yield db
