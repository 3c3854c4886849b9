"""The operator's opt-in /health and /metrics, served for as long as the process lives."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.config import Settings
from bot.db.events import Standby
from bot.errors import OperatorError
from cogs.framework.bot_base import BotBase
from cogs.upkeep.health import Health, Report


class Monitoring:
    def __init__(self) -> None:
        self.bot: BotBase | None = None
        self.standby: Standby | None = None
        """None unless the process is waiting for its shards."""

    @asynccontextmanager
    async def serving(self, settings: Settings) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            if port := settings.health_port:
                await _listen(runner, settings.health_host, port)
            yield
        finally:
            await runner.cleanup()

    @property
    def _cog(self) -> Health | None:
        cog = self.bot.get_cog(Health.__cog_name__) if self.bot else None
        return cog if isinstance(cog, Health) else None

    async def _health(self, _: web.Request) -> web.Response:
        if cog := self._cog:
            report = await cog.report()
        else:
            database = bool(self.standby and self.standby.reaches_database)
            banned = bool(self.bot and self.bot.rate_limiter.banned)
            report = Report(
                ok=database and not banned, database=database, standby=bool(self.standby)
            )
        return web.json_response(report._asdict(), status=200 if report.ok else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        cog = self._cog
        body = generate_latest(await cog.metrics()) if cog else generate_latest()
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        raise OperatorError(
            f"Can't serve health checks on {host}:{port}: {error.strerror}. "
            "Change DOUBLETS_HEALTH_HOST or DOUBLETS_HEALTH_PORT."
        ) from None
