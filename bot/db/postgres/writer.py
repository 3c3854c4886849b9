"""The connection that writes. It holds the shards' locks, so nothing is written without them."""

import asyncio
import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress

from bot.db.batches import Job, Outcome, run_jobs
from bot.db.errors import ConflictError, PostgresError
from bot.db.events import PreferenceChanged, Reconnected, ServerEvent, ShardsLost, Standby
from bot.db.location import Url
from bot.db.postgres import locks
from bot.db.postgres.connection import SILENCE_SECONDS, PostgresConnection
from bot.db.postgres.session import Reader
from bot.db.shards import Shards
from bot.errors import OperatorError

log = logging.getLogger(__name__)

LOOK_EVERY = 1.0
# A holder leaves Discord after this long without confirming its shards, whatever the cause.
# The server may have freed them at once, so a standby waits a little longer than this.
LEASE_SECONDS = 10
_CHANNEL, _HANDOVER, _PREFERENCES = "doublets", "doublets_handover", "doublets_preferences"
# A frozen process, or one on a dead host, loses its locks by these.
SESSION = f"""SET idle_session_timeout = '{SILENCE_SECONDS}s';
    SET idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s';
    SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 5;
    SET tcp_user_timeout = '{SILENCE_SECONDS}s'"""
# The server counts a session as busy, and so never as idle, in the middle of a message.
END_STALLED_SESSIONS = f"""SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
    AND application_name LIKE 'doublets ________________' AND state = 'active'
    AND wait_event IN ('ClientRead', 'ClientWrite')
    AND query_start < now() - interval '{SILENCE_SECONDS}s'"""
_END_OLD_SESSION = """SELECT pg_terminate_backend(pid, 2000) FROM pg_stat_activity
    WHERE application_name = ? AND pid != pg_backend_pid()"""


def notify(db: PostgresConnection, events: list[object], is_ours: Callable[[int], bool]) -> None:
    """Tell other processes of a transaction's events, once it commits."""
    for guild_id in {each.guild_id for each in events if isinstance(each, ServerEvent)}:
        if not is_ours(guild_id):
            db.run(f"NOTIFY {_CHANNEL}, '{guild_id}'")
    if any(isinstance(each, PreferenceChanged) for each in events):
        db.run(f"NOTIFY {_PREFERENCES}, '0'")


class Writer(Reader):
    def __init__(self, url: Url, shards: Shards, tell: Callable[[object], None]) -> None:
        super().__init__(url, f"doublets {secrets.token_hex(8)}")
        self._shards, self._tell = shards, tell
        self._holding = self._away = self._handed_over = False
        self._closed, self._confirmed = threading.Event(), threading.Event()

    async def open(self) -> None:
        await super().open()
        self._loop = asyncio.get_running_loop()
        self._holding = False
        try:
            reason = await self._on_thread(self._take)
        except PostgresError as error:
            raise OperatorError(f"Can't open the database {self._url}: {error}.") from error
        if reason:
            log.info("Waiting to take over, as %s", reason)
            await self._wait_for_shards()
            log.info("Taking over")
        self._closed, self._confirmed = threading.Event(), threading.Event()
        for watch in (self._keep_in_touch, self._watch_the_lease):
            threading.Thread(target=watch, args=(self._closed,), daemon=True).start()

    async def close(self) -> None:
        if not self._holding:
            self.abandon()
        elif self._thread:
            await self._on_thread(self._hand_over)
        self._closed.set()
        self._confirmed.set()
        await super().close()

    def _hand_over(self) -> None:
        """The bot has left Discord by now, so a standby needn't wait for the lease to end."""
        if self._db:
            with suppress(PostgresError):
                for shard in locks.numbers(self._shards)[1]:
                    self._db.run(f"NOTIFY {_HANDOVER}, '{shard}'")

    async def _wait_for_shards(self) -> None:
        self._tell(Standby(reaches_database=True))
        held_at, reached = time.monotonic(), True
        while not self._holding:
            await asyncio.sleep(LOOK_EVERY)
            try:
                handed_over, self._handed_over = self._handed_over, False
                if await self._look_for_obstacle():
                    held_at = time.monotonic()
                elif handed_over or time.monotonic() - held_at > 1.1 * LEASE_SECONDS + LOOK_EVERY:
                    await self._on_thread(self._take)
            except PostgresError as error:
                if reached:
                    log.warning("Lost the database, so this standby can't take over: %s", error)
                held_at, reached = time.monotonic(), False
            else:
                if not reached:
                    log.info("Connected to the database again")
                reached = True
            self._tell(Standby(reached))

    async def _look_for_obstacle(self) -> str | None:
        """A connection that has stalled would never fail by itself."""
        timer = self._loop.call_later(LEASE_SECONDS / 2, self._abort)
        try:
            return await self._on_thread(self._obstacle)
        finally:
            timer.cancel()

    def _obstacle(self) -> str | None:
        with self._transaction("BEGIN") as db:
            db.execute(END_STALLED_SESSIONS)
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
            db.run(f"LISTEN {_CHANNEL}; LISTEN {_PREFERENCES}")
        except BaseException:
            db.close()
            raise
        return None

    def _connect(self) -> PostgresConnection:
        db = super()._connect()
        db.driver.add_notify_handler(lambda note: self._hear(note.channel, int(note.payload)))
        db.run(f"{SESSION}; LISTEN {_HANDOVER}")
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
        if not self._lost:
            log.warning("Gave up this process's shards: %s", reason)
            self.abandon()
            self._pass_on(ShardsLost())

    def _watch_the_lease(self, closed: threading.Event) -> None:
        """On a thread that never waits for the database or the event loop."""
        confirmed = self._confirmed
        while not closed.is_set() and not self._lost:
            if not confirmed.wait(LEASE_SECONDS):
                self._give_up(f"the database hasn't confirmed them for {LEASE_SECONDS} seconds")
            confirmed.clear()

    def _keep_in_touch(self, closed: threading.Event) -> None:
        """Each look keeps the locks, brings other processes' events, and reconnects if it must."""
        while not closed.wait(LOOK_EVERY) and not self._lost:
            if not self._loop_answers():
                continue
            if not self._in_use.acquire(timeout=LEASE_SECONDS / 5):
                self._look_from_outside()
                continue
            try:
                if not closed.is_set():
                    self._look()
            finally:
                self._in_use.release()

    def _look_from_outside(self) -> None:
        """A long write is no reason to leave. It may be waiting for a frozen process's lock."""
        with suppress(PostgresError), closing(PostgresConnection(self._url)) as db:
            db.execute(END_STALLED_SESSIONS)
            if locks.held_by(db, self._name):
                self._confirmed.set()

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
            self._confirmed.set()
        except PostgresError as error:
            if not self._away and not self._lost:
                log.warning("Lost the database, and will keep trying: %s", error)
            self._away = True

    def _hear(self, channel: str, number: int) -> None:
        if channel == _HANDOVER:
            self._handed_over |= number in locks.numbers(self._shards)[1]
        elif channel == _PREFERENCES:
            self._pass_on(PreferenceChanged())
        elif self._shards.holds(number):
            self._pass_on(ServerEvent(number))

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
            events = [event for outcome in outcomes for event in outcome.events]
            notify(db, events, is_ours=self._shards.holds)
        self._confirmed.set()
        return outcomes
