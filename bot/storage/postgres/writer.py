"""The connection that writes. It holds the shards' locks, so nothing is written without them."""

import asyncio
import errno
import logging
import os
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress

from bot.errors import OperatorError
from bot.storage.errors import ConflictError, PostgresError
from bot.storage.events import Reconnected, ServerEvent, ShardsLost
from bot.storage.lane import Job, Outcome, run_jobs
from bot.storage.location import Url
from bot.storage.postgres import locks
from bot.storage.postgres.connection import SILENCE_SECONDS, PostgresConnection, UnreachableError
from bot.storage.postgres.link import Reader
from bot.storage.shards import Shards

log = logging.getLogger(__name__)

_LOOK_EVERY = 1.0
# A holder whose connection dropped has this many looks' time to come back.
_FREE_LOOKS = 4
_CHANNEL = "doublets"
# A frozen process, or one on a dead host, loses its locks by these.
_SESSION = f"""SET idle_session_timeout = '{SILENCE_SECONDS}s';
    SET idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s';
    SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 5;
    SET tcp_user_timeout = '{SILENCE_SECONDS}s'"""
# The server counts a session as busy, and so never as idle, in the middle of a message.
_END_STALLED_SESSIONS = f"""SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
    AND application_name LIKE 'doublets ________________' AND state = 'active'
    AND wait_event IN ('ClientRead', 'ClientWrite')
    AND query_start < now() - interval '{SILENCE_SECONDS}s'"""
_NO_ROUTE = [os.strerror(code) for code in (errno.EHOSTUNREACH, errno.ENETUNREACH)]
_END_OLD_SESSION = """SELECT pg_terminate_backend(pid, 2000) FROM pg_stat_activity
    WHERE application_name = ? AND pid != pg_backend_pid()"""


def _is_cut_off(error: PostgresError) -> bool:
    """A server that refuses is down for every process. One that is out of reach may not be."""
    timed_out = isinstance(error.__cause__, UnreachableError)
    return timed_out or any(words in str(error) for words in _NO_ROUTE)


class Writer(Reader):
    def __init__(self, url: Url, shards: Shards, tell: Callable[[object], None]) -> None:
        super().__init__(url)
        self._shards, self._tell = shards, tell
        self._name = f"doublets {secrets.token_hex(8)}"
        self._holding = self._lost = self._away = False
        self._heard_at = 0.0
        self._closed = threading.Event()

    async def open(self) -> None:
        await super().open()
        self._loop = asyncio.get_running_loop()
        self._holding = self._lost = False
        try:
            reason = await self._on_thread(self._take)
        except PostgresError as error:
            raise OperatorError(f"Can't open the database {self._url}: {error}.") from error
        if reason:
            log.info("Waiting to take over, as %s", reason)
            await self._wait_for_shards()
            log.info("Taking over")
        self._closed = threading.Event()
        threading.Thread(target=self._keep_in_touch, args=(self._closed,), daemon=True).start()

    async def close(self) -> None:
        self._closed.set()
        await super().close()

    async def _wait_for_shards(self) -> None:
        free_looks = 0
        while not self._holding:
            await asyncio.sleep(_LOOK_EVERY)
            try:
                look = self._take if free_looks >= _FREE_LOOKS else self._obstacle
                free_looks = 0 if await self._on_thread(look) else free_looks + 1
            except PostgresError:
                free_looks = 0

    def _obstacle(self) -> str | None:
        with self._transaction("BEGIN") as db:
            db.execute(_END_STALLED_SESSIONS)
            return locks.obstacle(db, self._url, self._shards)

    def _take(self) -> str | None:
        self._disconnect()
        self._db = self._connect()
        reason = self._hold(self._db)
        self._holding = not reason
        return reason

    def _hold(self, db: PostgresConnection) -> str | None:
        try:
            if reason := locks.take(db, self._url, self._shards):
                return reason
            db.run(f"LISTEN {_CHANNEL}")
        except BaseException:
            db.close()
            raise
        db.driver.add_notify_handler(lambda note: self._hear(int(note.payload)))
        self._heard_at = time.monotonic()
        return None

    def _connect(self) -> PostgresConnection:
        if self._lost:
            raise PostgresError("this process no longer holds its shards")
        db = PostgresConnection(self._url, self._name)
        db.run(_SESSION)
        if self._holding:
            self._hold_again(db)
        return db

    def _hold_again(self, db: PostgresConnection) -> None:
        # The server may not know yet that the old connection is gone.
        db.execute(_END_OLD_SESSION, (self._name,))
        try:
            reason = self._hold(db)
        except OperatorError as refusal:
            reason = str(refusal)
        if reason:
            db.close()
            self._give_up(reason)
            raise PostgresError(reason)
        self._away = False
        log.info("Connected to the database again")
        self._pass_on(Reconnected())

    def _give_up(self, reason: str) -> None:
        log.warning("Gave up this process's shards: %s", reason)
        self._lost = True
        self._pass_on(ShardsLost())

    def _keep_in_touch(self, closed: threading.Event) -> None:
        """Each look keeps the locks, brings other processes' events, and reconnects if it must."""
        while not closed.wait(_LOOK_EVERY) and not self._lost:
            if not self._loop_answers():
                continue
            if not self._in_use.acquire(timeout=SILENCE_SECONDS):
                self._end_stalled_sessions()
                continue
            try:
                if not closed.is_set():
                    self._look()
            finally:
                self._in_use.release()

    def _end_stalled_sessions(self) -> None:
        """A write that takes this long may be waiting for a frozen process's lock."""
        with suppress(PostgresError), closing(PostgresConnection(self._url)) as db:
            db.execute(_END_STALLED_SESSIONS)

    def _loop_answers(self) -> bool:
        """A process whose event loop has hung must lose its shards too."""
        answered = threading.Event()
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(answered.set)
        return answered.wait(SILENCE_SECONDS)

    def _look(self) -> None:
        try:
            with self._transaction("BEGIN") as db:
                db.execute("SELECT 1")  # Only a query hands over notifications.
            self._heard_at = time.monotonic()
        except PostgresError as error:
            if not self._away and not self._lost:
                log.warning("Lost the database, and will keep trying: %s", error)
            self._away = True
            if _is_cut_off(error) and time.monotonic() - self._heard_at > SILENCE_SECONDS:
                self._give_up("the database can't be reached, and will have freed them")

    def _hear(self, guild_id: int) -> None:
        if self._shards.holds(guild_id):
            self._pass_on(ServerEvent(guild_id))

    def _pass_on(self, event: object) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._tell, event)

    def _transact(self, jobs: list[Job]) -> list[Outcome]:
        if all(job.only is not None for job in jobs):
            with suppress(ConflictError):
                return self._write(jobs, locks.beside_others({job.only or 0 for job in jobs}))
        return self._write(jobs, locks.ALONE)

    def _write(self, jobs: list[Job], opening: str) -> list[Outcome]:
        with self._transaction(opening) as db:
            db.beside_others = opening != locks.ALONE
            outcomes = run_jobs(db, jobs)
            for outcome in outcomes:
                if isinstance(outcome.error, ConflictError) and db.beside_others:
                    raise outcome.error
            events = (event for outcome in outcomes for event in outcome.events)
            for guild_id in {each.guild_id for each in events if isinstance(each, ServerEvent)}:
                if not self._shards.holds(guild_id):
                    db.run(f"NOTIFY {_CHANNEL}, '{guild_id}'")
        return outcomes
