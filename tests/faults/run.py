"""Living through the days: the clock, the players and the faults."""

import asyncio
import time
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime, timedelta
from itertools import cycle
from random import Random

from tests.loopback import ROUTE_LIMITS, Discord, until
from tests.process.stage import QUICK_START, WATCH_THE_CLOCK, Server, tweaked

from . import following, people, tournaments, trespass
from .audit import Report, audit, audit_sharing
from .fleet import fleet_on
from .mischief import Mischief
from .postgres_mischief import PostgresMischief
from .record import Day, Record
from .scene import Scene
from .stores import PostgresStore, SqliteStore

# A month ends on the third day, and a full run passes the changes of clocks.
FIRST_NOON = datetime(2027, 2, 26, 12, tzinfo=UTC)
# The clock jumps from noon UTC to noon UTC, when every server has the same date. The last of these
# is by then three hours overdue, which excuses its days. The others fall shortly before noon.
SCHEDULES = (
    ("06:45", "America/New_York"),
    ("11:50", "Europe/London"),
    ("17:15", "Asia/Kathmandu"),
    ("22:15", "Australia/Lord_Howe"),
    ("09:00", "UTC"),
)
# The only changes to the bot: its timers look at the moved clock often, and a jump is no outage.
BEAT_SECONDS = 0.2
TWEAKS = dict.fromkeys(WATCH_THE_CLOCK, 0.2) | {
    "cogs.background.heartbeat._BEAT_SECONDS": BEAT_SECONDS,
    "cogs.background.heartbeat._RETRY_SECONDS": BEAT_SECONDS,
    "cogs.background.membership._RETRY_AFTER_A_FAILURE": BEAT_SECONDS,
    "bot.services.daily.uptime._LONGEST_SILENCE": 1e9,
}
# A standby takes over after one second, not four, which also leaves a holder less time to return.
POSTGRES_TWEAKS = {
    "bot.storage.postgres.writer._LOOK_EVERY": 0.25,
    "bot.cli.live._SECONDS_BETWEEN_STARTS": 0.25,
}
SHARDS = 2
# Enough for a calm day, a month's end and an outage.
FEWEST_DAYS = 5
FAULTS_A_DAY = 8
LONGEST_DAY_SECONDS = 180


async def fault_run(seed, servers, faults, a_day=FAULTS_A_DAY, postgres=None, workshop=True):
    """`postgres` is a server to run on, and to stop and start.

    Without `workshop`, that process's jobs run in threads, which is quicker.
    """
    started = time.monotonic()
    async with _scene(servers, postgres, workshop) as stage:
        requests = trespass.Requests(stage.discord, stage.fleet)
        await stage.fleet.start()
        run = Run(stage, seed, PostgresMischief if postgres else Mischief)
        days, struck, problems = run.record.days, run.mischief.struck, stage.fleet.problems
        await run.set_up()
        try:
            while struck.total() < faults or len(days) < FEWEST_DAYS:
                await run.live_a_day(min(a_day, faults - struck.total()))
            await run.ask_for_stats()
        except TimeoutError:
            problems.append(f"{days[-1].date} was never settled:\n{stage.fleet.logs}")
        stage.fleet.kill_all()
        report = Report(seed, stage.store.name, servers, len(days), struck)
        report.problems["other failures"] = problems
        audit(stage, run.record, report)
        if postgres:
            audit_sharing(stage, requests, report)
    report.seconds = time.monotonic() - started
    return report


@asynccontextmanager
async def _scene(servers, postgres, workshop):
    limits = {"rate_limit": 50, "route_limits": ROUTE_LIMITS}
    env = QUICK_START | tweaked(TWEAKS | (POSTGRES_TWEAKS if postgres else {}))
    env["TWEAK_REAL_WORKSHOP"] = workshop or None
    env["DOUBLETS_SHARED_TIME"] = f"{following.SHARED_TIME:%H:%M}"
    async with Discord(now=FIRST_NOON, shards=SHARDS, answer_deadline=60, **limits) as discord:
        made = [Server(discord, f"Server {index}") for index in range(servers)]
        store = PostgresStore(postgres, SHARDS) if postgres else SqliteStore(discord.directory)
        with closing(store):
            async with fleet_on(discord, store, env) as fleet:
                yield Scene(discord, made, store, fleet)


class Run:
    def __init__(self, stage, seed, mischief):
        self.stage, self._rng = stage, Random(seed)
        self.mischief = mischief(stage, Random(f"faults {seed}"))
        self._downtimes = Random(f"downtimes {seed}")
        self._noon = FIRST_NOON
        self._people = list(people.people_of(stage.servers))
        self.record = Record(
            dict(zip(stage.servers, cycle(SCHEDULES))),
            dict(zip(stage.servers, cycle(following.PLANS))),
            {s: [each[s] for each in self._people if s in each] for s in stage.servers},
        )

    async def set_up(self):
        await asyncio.gather(*map(self._set_up, self.stage.servers))
        servers, plans = self.stage.servers, cycle(tournaments.PLANS)
        holding = (tournaments.hold(server, next(plans), FIRST_NOON.date()) for server in servers)
        self.record.tournaments = dict(zip(servers, await asyncio.gather(*holding), strict=True))
        await self.stage.posted(1)
        await self._live(calm=True)

    async def _set_up(self, server):
        post_time, zone = self.record.schedules[server]
        if self.record.follows(server, 1):
            await server.moderator.slash("puzzles settings", source="shared")
        await server.set_up(time=post_time, timezone=zone)

    async def live_a_day(self, faults):
        """Every third day is calm, so that the day before it is sure to close with the bot up."""
        lived = len(self.record.days)
        outage = lived % 10 == FEWEST_DAYS - 1
        calm = lived % 3 == 2 and not outage
        self._noon += timedelta(days=1)
        if outage:
            self.stage.fleet.kill_all()
            self.mischief.struck["kill -9 and days of downtime"] += 1
            self._noon += timedelta(days=self._rng.randint(1, 3))
        self.mischief.lay(0 if calm else faults)
        self.stage.discord.clock.set(self._noon)
        await self._live(calm)

    async def ask_for_stats(self):
        for server, players in self.record.players.items():
            for player in players:
                self.record.stats[server, player.id] = (await player.slash("stats")).text

    async def _live(self, calm):
        stage, day = self.stage, Day(self._noon.date(), calm)
        self.record.days.append(day)
        chores = stage.fleet.supervise(stage.store, self._downtimes), stage.watch_channels()
        try:
            async with asyncio.timeout(LONGEST_DAY_SECONDS), asyncio.TaskGroup() as tasks:
                chores = [tasks.create_task(chore) for chore in chores]
                playing, switching = map(self._play, self._people), map(self._switch, stage.servers)
                await asyncio.gather(*playing, *switching, self.mischief.finish())
                stage.discord.faults.clear()
                await self.mischief.finish()
                # Nothing may be on its way when the clock jumps, or it would seem a day late.
                await stage.store.until(lambda: stage.fleet.at_rest and not stage.unsettled())
                await self._seen_to_be_up()
                for chore in chores:
                    chore.cancel()
        finally:
            day.troubled_until = stage.discord.clock.now()

    async def _seen_to_be_up(self):
        """Trouble that is still unrecorded when the clock jumps would seem to last all day."""
        stage, discord = self.stage, self.stage.discord

        def beaten(since):
            beats = stage.rows("SELECT value FROM metadata WHERE name LIKE 'heartbeat%'")
            return sum(float(beat) > since for (beat,) in beats) >= len(stage.fleet.teams)

        await until(lambda: discord.gateway.all_connected, LONGEST_DAY_SECONDS)
        for _ in range(2):
            await stage.store.until(beaten, discord.clock.time() + BEAT_SECONDS / 2)

    async def _play(self, person):
        await people.play(self.stage, self.record, Random(self._rng.random()), person)

    async def _switch(self, server):
        record, number = self.record, len(self.record.days)
        await self.stage.daily_posted(number, server)
        if record.switches_after(server, number):
            await following.choose_source(self.stage, server, record.follows(server, number + 1))
