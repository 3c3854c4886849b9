"""The heartbeat, and the operator's opt-in /health and /metrics endpoints."""

import asyncio
import time
from collections import deque

from aiohttp import web
from discord.ext import tasks
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from bot.errors import OperatorError
from bot.storage.errors import DatabaseError
from bot.storage.tables import guilds
from cogs.background.heartbeat import Heartbeat
from cogs.framework.base import BaseCog
from cogs.framework.bot_base import BotBase

_OVERDUE_AFTER = 300
_PULSE_SECONDS = 0.25
_PULSES_IN_A_MINUTE = 240


class Health(BaseCog):
    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        self._runner: web.AppRunner | None = None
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
                lambda: self.runtime.workshop.jobs + workers.in_threads + workers.in_processes
            ),
            ("servers", "Servers that the bot is in"): lambda: len(bot.guilds),
        }
        for (name, meaning), read in readings.items():
            Gauge(f"doublets_{name}", meaning, registry=registry).set_function(read)

    async def cog_load(self) -> None:
        await self._heartbeat.beat()
        host, port = self.bot.settings.health_host, self.bot.settings.health_port
        if not port:
            return
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, host, port).start()
        except OSError as error:
            raise OperatorError(
                f"Can't serve health checks on {host}:{port}: {error.strerror}. "
                "Change DOUBLETS_HEALTH_HOST or DOUBLETS_HEALTH_PORT."
            ) from None
        self.bot.time_answer = self._answers.observe
        self._feel_pulse.start()

    async def cog_unload(self) -> None:
        self._feel_pulse.cancel()
        await self._heartbeat.stop()
        if self._runner:
            await self._runner.cleanup()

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

    async def _count_overdue(self) -> int:
        since = self.runtime.now() - _OVERDUE_AFTER
        return await self.runtime.db.read(
            lambda db: guilds.overdue(db, since, self.runtime.db.shards)
        )

    async def _health(self, _: web.Request) -> web.Response:
        """One server's missing permission makes a post overdue, but not the bot unwell."""
        shards = self._heartbeat.connected_shards
        connected = self.bot.is_ready() and len(shards) == len(self.bot.shards)
        connected = connected and not self.bot.brake.banned
        try:
            overdue = await self._count_overdue()
        except DatabaseError:
            overdue = None
        database = overdue is not None and await self._heartbeat.beat()
        well = connected and database
        report = {
            "ok": well,
            "connected": connected,
            "database": database,
            "posts_overdue": overdue,
        }
        return web.json_response(report, status=200 if well else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        self._overdue.set(await self._count_overdue())
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=generate_latest(self._registry), headers=headers)
