"""Proving, every few minutes, that the bot can write and which servers it can hear."""

import asyncio
import logging

from bot.core.posting import uptime
from bot.core.servers import series
from bot.db.errors import DatabaseError
from bot.db.shards import DIRECT_MESSAGES
from cogs.framework.bot_base import BotBase

log = logging.getLogger(__name__)

BEAT_SECONDS = 300
RETRY_SECONDS = 10


class Heartbeat:
    def __init__(self, bot: BotBase) -> None:
        self._bot, self._runtime = bot, bot.runtime
        self.connected_shards: set[int] = set()
        self._served: set[int] = set()
        """The servers that could be answered at the last beat. Empty if that beat failed."""
        self._writing = True
        self._one_at_a_time = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._beats: set[asyncio.Task[None]] = set()
        self._stopped = False

    async def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        await asyncio.gather(*self._beats)

    def beat_soon(self) -> None:
        """Call it whenever servers come into reach or go out of it."""
        self._beat_within(0)

    async def beat(self) -> bool:
        """True if it was written."""
        async with self._one_at_a_time:
            served, self._served = self._served, self._in_reach()
            if self._bot.rate_limiter.banned:
                served = self._served = set()
            try:
                beat = await uptime.beat(self._runtime, served, self._served)
            except DatabaseError as error:
                if self._writing:
                    log.warning("Can't write, so this counts as downtime: %s", error)
                self._writing, self._served = False, set()
                self._beat_within(RETRY_SECONDS)
                return False
        self._writing = True
        for series_id in beat.redated:
            if series.is_shared(series_id):
                log.warning("The clock was ahead. Corrected the shared daily's dates")
            else:
                log.warning("The clock was ahead. Corrected the dates in server %s", series_id)
        self._beat_within(
            min((beat.next_closing or float("inf")) - self._runtime.now(), BEAT_SECONDS)
        )
        return True

    def _in_reach(self) -> set[int]:
        # Discord sends direct messages to the first shard.
        direct = {DIRECT_MESSAGES} if 0 in self.connected_shards else set()
        return direct | {
            server.id
            for server in self._bot.guilds
            if not server.unavailable and server.shard_id in self.connected_shards
        }

    def _beat_within(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if self._stopped or (self._timer and self._timer.when() <= loop.time() + seconds):
            return
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(seconds, self._start_beat)

    def _start_beat(self) -> None:
        task = asyncio.create_task(self._beat_alone())
        self._beats.add(task)
        task.add_done_callback(self._beats.discard)

    async def _beat_alone(self) -> None:
        # Servers come and go in crowds. The spent timer stands for them all until it is cleared.
        async with self._one_at_a_time:
            self._timer = None
        await self.beat()
