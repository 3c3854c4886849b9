"""Moving the clock so that the run knows, for every hour, which servers the bot was serving.

Hours pass only in jumps. A server is either kept from the bot for the whole of a jump, or the bot
is left in peace until its next heartbeat. Random faults strike between jumps, and take minutes.
"""

from contextlib import asynccontextmanager
from datetime import timedelta

from tests.loopback import until

from .record import Downtime

BEAT_SECONDS = 0.2
# Two of these excuse a day. One does only if the post was most of an hour late.
_STOP = timedelta(minutes=65)


class Timekeeper:
    def __init__(self, stage, record, rng):
        self._stage, self._record, self._rng = stage, record, rng
        self._clock = stage.discord.clock

    async def jump(self, moment):
        servers, fleet = self._stage.servers, self._stage.fleet
        if unavailable := [each for each in servers if not each.guild.available]:
            await self._beats(2)  # The bot has heard of it.
        down = [each for each in servers if each in unavailable or fleet.is_stopped(each)]
        self._record.downtimes.append(Downtime(down, self._clock.now(), moment))
        self._clock.set(moment)
        await self._beats(1)

    @asynccontextmanager
    async def trouble(self):
        """Any server may be down for any of the time inside. All are settled after it."""
        start = self._clock.now()
        yield
        await self.settle()
        self._record.troubles.append(Downtime(self._stage.servers, start, self._clock.now()))

    async def down_until(self, moment, struck):
        """One team or one server. The bot is still recovering on return."""
        stage, server = self._stage, self._rng.choice(self._stage.servers)
        if self._rng.random() < 0.5:
            struck["kill -9 and an hour or two of downtime"] += 1
            with stage.fleet.stopped(stage.fleet.team_of(server.guild)):
                await self.jump(moment)
        else:
            struck["server unavailable for an hour or two"] += 1
            server.guild.begin_outage()
            await self.jump(moment)
            server.guild.end_outage()

    async def stop(self, times, struck):
        """The same team or server each time, so that its downtime must be added up."""
        state = self._rng.getstate()
        for _ in range(times):
            self._rng.setstate(state)
            await self.down_until(self._clock.now() + _STOP, struck)
            async with self.trouble():
                await self.until_idle()

    async def until_idle(self):
        stage = self._stage

        def is_idle():
            due = """SELECT 1 FROM guilds WHERE next_day_at <= ?
                UNION ALL SELECT 1 FROM daily_dms WHERE due_at <= ?"""
            now = self._clock.time()
            busy = stage.unsettled() or stage.rows(due, now, now + 600)
            return stage.fleet.at_rest and not busy

        await stage.store.until(is_idle)

    async def settle(self):
        """Nothing may be on its way at the next jump, nor any trouble still being counted."""
        stage, store = self._stage, self._stage.store

        def counted():
            return stage.rows("SELECT series_id, number, downtime FROM days ORDER BY 1, 2")

        while True:
            await self.until_idle()
            await until(lambda: stage.discord.gateway.all_connected, float("inf"))
            await self._beats(1)
            before = await store.ask(counted)
            await self._beats(1)
            if before == await store.ask(counted):
                return

    async def _beats(self, count):
        """Of each team that isn't stopped."""
        stage = self._stage
        teams = sum(not team[0].stopped for team in stage.fleet.teams)

        def beaten(since):
            beats = stage.rows("SELECT value FROM metadata WHERE name LIKE 'heartbeat%'")
            return sum(float(beat) > since for (beat,) in beats) >= teams

        for _ in range(count):
            await stage.store.until(beaten, self._clock.time())
