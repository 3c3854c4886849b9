"""Turns that all processes share, by the database's clock.

Each change is one statement, so a process that freezes or dies never keeps a row's lock.
"""

from contextlib import suppress
from typing import Any

from bot.storage.errors import PostgresError
from bot.storage.lane import Job, Lane, Outcome
from bot.storage.location import Url
from bot.storage.postgres.connection import PostgresConnection
from bot.storage.postgres.link import Reader
from bot.storage.shards import Shards
from bot.storage.turns import Limit, Pause, Turn, Turns

_NOW = "date_part('epoch', statement_timestamp())"
# A row that was written in the future is forgotten: the clock has been set back.
_USABLE = f"kept.taken_at < {_NOW} + 1 AND cardinality(kept.free_at) = :places::int"
_BEGINS = f"""greatest(
    (SELECT min(each) FROM unnest(kept.free_at) AS each), kept.last_at + :gap, {_NOW})"""
_TAKE = f"""INSERT INTO doublets_turns AS kept (name, taken_at, last_at, free_at) VALUES
        (:name, {_NOW}, {_NOW}, array_fill(0::float8, ARRAY[:places::int - 1]) || {_NOW} + :seconds)
    ON CONFLICT (name) DO UPDATE SET
        taken_at = {_NOW},
        last_at = CASE WHEN {_USABLE} THEN {_BEGINS} ELSE {_NOW} END,
        free_at = CASE WHEN {_USABLE}
            THEN ARRAY(SELECT unnest(kept.free_at) ORDER BY 1 OFFSET 1) || {_BEGINS} + :seconds
            ELSE excluded.free_at END
    RETURNING last_at - {_NOW}, free_at[:places::int], paused_until - {_NOW}, pause_ends_at"""
_EXTEND = """UPDATE doublets_turns
    SET free_at = array_replace(free_at, :free_at::float8, :free_at::float8 + :seconds)
    WHERE name = :name"""
_PAUSE = f"""UPDATE doublets_turns SET paused_until = {_NOW} + :seconds, pause_ends_at = :ends_at
    WHERE name = :name AND (paused_until < {_NOW} + :seconds OR pause_ends_at < :ends_at)"""


class _Link(Reader):
    """A connection of its own, so that a turn never waits for a write."""

    async def transact(self, jobs: list[Job]) -> list[Outcome]:
        return await self._on_thread(lambda: [Outcome(self._run(job)) for job in jobs])

    def _run(self, job: Job) -> object:
        if self._db:
            try:
                return job.run(self._db)
            except PostgresError:
                self._disconnect()
        self._db = self._connect()
        return job.run(self._db)

    def _connect(self) -> PostgresConnection:
        db = super()._connect()
        db.run("SET default_transaction_isolation = 'read committed'")
        return db


class SharedTurns(Turns):
    """While the database is down, a process keeps to its shards' share of each limit."""

    def __init__(self, url: Url, shards: Shards) -> None:
        total, ids = shards.share
        super().__init__(len(ids) / total)
        self.link = _Link(url)
        self.lane = Lane(self.link, lambda _: None)
        self._shared: set[str] = set()

    async def take(self, limit: Limit) -> Turn:
        try:
            [(wait, free_at, paused_for, ends_at)] = await self._ask(_TAKE, **limit._asdict())
        except PostgresError:
            return await self._take_from_share(limit)
        self._shared.add(limit.name)
        return Turn(wait, free_at, Pause(max(paused_for, 0), ends_at))

    async def _take_from_share(self, limit: Limit) -> Turn:
        if limit.name in self._shared and limit.seconds:
            # Every place may have just been taken.
            self._shared.remove(limit.name)
            await super().take(limit._replace(places=1))
        return await super().take(Limit(limit.name, 1, limit.seconds / limit.places / self.share))

    async def extend(self, limit: Limit, turn: Turn, seconds: float) -> None:
        with suppress(PostgresError):
            await self._ask(_EXTEND, name=limit.name, free_at=turn.free_at, seconds=seconds)

    async def pause(self, limit: Limit, pause: Pause) -> None:
        with suppress(PostgresError):
            await self._ask(_PAUSE, name=limit.name, **pause._asdict())

    async def _ask(self, query: str, **values: object) -> Any:
        return await self.lane.submit(Job(lambda db: db.execute(query, values).fetchall()))
