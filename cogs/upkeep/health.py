"""The heartbeat, and what a bot that holds its shards says in /health and /metrics."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from math import nan
from typing import NamedTuple

from discord.ext import tasks
from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector

from bot.core.posting import uptime
from bot.db.errors import DatabaseError
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog
from cogs.upkeep.heartbeat import Heartbeat

_OVERDUE_AFTER = 300
_PULSE_SECONDS = 0.25
_PULSES_IN_A_MINUTE = 240
SECONDS_TO_ANSWER = 3


class Report(NamedTuple):
    ok: bool
    database: bool
    connected: bool = False
    posts_overdue: int | None = None
    standby: bool = False


class Health(BaseCog):
    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        self._writing: asyncio.Task[bool] | None = None
        self._heartbeat = Heartbeat(bot)
        self._lags = deque([0.0], maxlen=_PULSES_IN_A_MINUTE)
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._answers = Histogram(
            "doublets_answer_seconds", "Time taken to answer a person", registry=registry
        )
        self._overdue = Gauge(
            "doublets_posts_overdue", "Servers whose daily post is late", registry=registry
        )
        workers = self.runtime.workers
        readings = {
            ("event_loop_lag_seconds", "The worst in the last minute"): lambda: max(self._lags),
            ("executor_queue", "Jobs waiting or running"): (
                lambda: workers.in_threads + workers.in_processes
            ),
            ("servers", "Servers that the bot is in"): lambda: len(bot.guilds),
        }
        for (name, meaning), read in readings.items():
            Gauge(f"doublets_{name}", meaning, registry=registry).set_function(read)

    async def cog_load(self) -> None:
        await self._heartbeat.beat()
        if self.bot.settings.health_port:
            self.bot.time_answer = self._answers.observe
            self._feel_pulse.start()

    async def cog_unload(self) -> None:
        self._feel_pulse.cancel()
        await self._heartbeat.stop()

    @BaseCog.listener("on_shard_connect")
    @BaseCog.listener("on_shard_resumed")
    async def _shard_up(self, shard_id: int) -> None:
        self._heartbeat.connected_shards.add(shard_id)
        self._heartbeat.beat_soon()

    @BaseCog.listener("on_shard_disconnect")
    async def _shard_down(self, shard_id: int) -> None:
        self._heartbeat.connected_shards.discard(shard_id)
        self._heartbeat.beat_soon()

    @BaseCog.listener("on_shard_ready")
    @BaseCog.listener("on_guild_available")
    @BaseCog.listener("on_guild_unavailable")
    @BaseCog.listener("on_guild_join")
    @BaseCog.listener("on_guild_remove")
    async def _reach_changed(self, _: object) -> None:
        self._heartbeat.beat_soon()

    @tasks.loop()
    async def _feel_pulse(self) -> None:
        began = time.monotonic()
        await asyncio.sleep(_PULSE_SECONDS)
        self._lags.append(max(0, time.monotonic() - began - _PULSE_SECONDS))

    async def _count_overdue(self) -> int | None:
        since, database = self.runtime.now() - _OVERDUE_AFTER, self.runtime.db
        with suppress(TimeoutError, *DatabaseError):
            async with asyncio.timeout(SECONDS_TO_ANSWER):
                return await database.read(lambda db: uptime.overdue(db, since, database.shards))
        return None

    async def _can_write(self) -> bool:
        """A beat that is slow isn't cancelled, and later requests wait for the same one."""
        if not self._writing or self._writing.done():
            self._writing = asyncio.create_task(self._heartbeat.beat())
        done, _ = await asyncio.wait([self._writing], timeout=SECONDS_TO_ANSWER)
        return any(beat.result() for beat in done)

    async def report(self) -> Report:
        """One server's missing permission makes a post overdue, but not the bot unwell."""
        overdue, written = await asyncio.gather(self._count_overdue(), self._can_write())
        shards = self._heartbeat.connected_shards
        connected = self.bot.is_ready() and len(shards) == len(self.bot.shards)
        connected = connected and not self.bot.rate_limiter.banned
        database = overdue is not None and written
        return Report(connected and database, database, connected, overdue)

    async def metrics(self) -> CollectorRegistry:
        overdue = await self._count_overdue()
        self._overdue.set(nan if overdue is None else overdue)
        return self._registry
