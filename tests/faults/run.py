"""Living through the days: the clock, the players and the faults."""

import asyncio
import time
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime, timedelta
from itertools import cycle
from random import Random

from tests.loopback import ROUTE_LIMITS, Discord
from tests.process.stage import QUICK_START, WATCH_THE_CLOCK, tweaked

from . import following, people, tournaments, trespass
from .audit import Report, audit, audit_restores, audit_sharing
from .fleet import fleet_on
from .mischief import Mischief
from .postgres_mischief import PostgresMischief
from .posts import Server
from .record import Day, Record
from .restores import Restores
from .scene import Scene
from .script import FEWEST_DAYS, plan_of
from .stores import PostgresStore, SqliteStore
from .subscribers import Subscribers
from .timekeeper import BEAT_SECONDS, Timekeeper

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
# This long before noon, the days that close near it are still open.
DUSK = timedelta(minutes=105)
# The only changes to the bot: its timers look at the moved clock often, and a jump is no outage.
TWEAKS = dict.fromkeys(WATCH_THE_CLOCK, 0.2) | {
    "cogs.upkeep.heartbeat.BEAT_SECONDS": BEAT_SECONDS,
    "cogs.upkeep.heartbeat.RETRY_SECONDS": BEAT_SECONDS,
    "cogs.setup.membership.RETRY_AFTER_A_FAILURE": BEAT_SECONDS,
    "bot.core.posting.uptime.LONGEST_SILENCE": 1e9,
    "bot.features.reminders.daily_dms.RETRY_AFTER": BEAT_SECONDS,
    "cogs.reminders.sending.HEAD_START": BEAT_SECONDS,
    "cogs.reminders.sending.LONGEST_SLEEP": BEAT_SECONDS,
    "cogs.reminders.sending.RETRY_AFTER_A_FAILURE": BEAT_SECONDS,
    "cogs.reminders.sending.SECONDS_BETWEEN": BEAT_SECONDS,
    "cogs.reminders.sending.WAIT_FOR_SERVERS": BEAT_SECONDS,
    "cogs.reminders.dms.REST_AFTER_A_FAILURE": 0,
}
# A holder has two seconds to confirm its shards, not ten, and a standby waits that much less.
POSTGRES_TWEAKS = {
    "bot.db.postgres.writer.LEASE_SECONDS": 2,
    "bot.db.postgres.writer.LOOK_EVERY": 0.25,
    "bot.cli.live.SECONDS_BETWEEN_STARTS": 0.25,
}
SHARDS = 2
FAULTS_A_DAY = 8
LONGEST_DAY_SECONDS = 180


async def fault_run(seed, servers, faults, a_day=FAULTS_A_DAY, postgres=None, pool=True):
    """`postgres` is a server to run on, and to stop and start.

    With `pool`, pictures are drawn in worker processes, as in a large bot.
    """
    started = time.monotonic()
    async with _scene(servers, postgres, pool) as stage:
        requests = trespass.Requests(stage.discord, stage.fleet)
        await stage.fleet.start()
        run = Run(stage, seed, PostgresMischief if postgres else Mischief)
        days, struck, problems = run.record.days, run.mischief.struck, stage.fleet.problems
        await run.set_up()
        try:
            while struck.total() < faults or len(days) < FEWEST_DAYS or run.awaits_a_restore:
                await run.live_a_day(min(a_day, faults - struck.total()))
            await run.ask_for_stats()
        except TimeoutError:
            problems.append(f"{days[-1].date} was never settled:\n{stage.fleet.logs}")
        stage.fleet.kill_all()
        report = Report(seed, stage.store.name, servers, len(days), struck)
        report.problems["other failures"] = problems
        audit(stage, run.record, report)
        audit_restores(run.restores, run.subscribers, report)
        if postgres:
            audit_sharing(stage, requests, report)
    report.seconds = time.monotonic() - started
    return report


@asynccontextmanager
async def _scene(servers, postgres, pool):
    limits = {"rate_limit": 50, "route_limits": ROUTE_LIMITS}
    large = {"cogs.framework.delivery.pictures.MANY_SERVERS": 1} if pool else {}
    env = QUICK_START | tweaked(TWEAKS | large | (POSTGRES_TWEAKS if postgres else {}))
    env["DOUBLETS_SHARED_TIME"] = f"{following.SHARED_TIME:%H:%M}"
    async with Discord(now=FIRST_NOON, shards=SHARDS, answer_deadline=60, **limits) as discord:
        discord.gateway.logins_allowed = 100_000  # The stand-in's count has no daily reset.
        made = [Server(discord, f"Server {index}") for index in range(servers)]
        store = PostgresStore(postgres, SHARDS) if postgres else SqliteStore(discord)
        with closing(store):
            async with fleet_on(discord, store, env) as fleet:
                yield Scene(discord, made, store, fleet)


class Run:
    def __init__(self, stage, seed, mischief):
        self.stage, self._rng = stage, Random(seed)
        self._downtimes = Random(f"downtimes {seed}")
        self._noon = FIRST_NOON
        self._people = list(people.people_of(stage.servers))
        self.record = Record(
            dict(zip(stage.servers, cycle(SCHEDULES))),
            dict(zip(stage.servers, cycle(following.SOURCES))),
            {s: [each[s] for each in self._people if s in each] for s in stage.servers},
        )
        self.subscribers = Subscribers(stage, self.record)
        self.mischief = mischief(stage, self.subscribers.readers, Random(f"faults {seed}"))
        self.restores = Restores(
            stage, self.record, self.subscribers, self.mischief, Random(f"restores {seed}")
        )
        self._time = Timekeeper(stage, self.record, Random(f"stops {seed}"))

    @property
    def awaits_a_restore(self):
        return self.record.days[-1].plan.lost

    async def set_up(self):
        await asyncio.gather(*map(self._set_up, self.stage.servers))
        servers, plans = self.stage.servers, cycle(tournaments.PLANS)
        holding = (tournaments.hold(server, next(plans), FIRST_NOON.date()) for server in servers)
        self.record.tournaments = dict(zip(servers, await asyncio.gather(*holding), strict=True))
        await self.stage.posted(1)
        await self.subscribers.subscribe()

    async def _set_up(self, server):
        post_time, zone = self.record.schedules[server]
        server.guild.give_bot_role(
            server.guild.add_role("Rooms", "create_private_threads", "manage_threads")
        )
        source = {"source": "shared"} if self.record.follows(server, 1) else {}
        await server.moderator.slash("puzzles settings", solvers_room=True, **source)
        await server.set_up(time=post_time, timezone=zone)

    async def live_a_day(self, faults):
        stage, plan = self.stage, plan_of(len(self.record.days) + 1)
        chores = stage.fleet.supervise(stage.store, self._downtimes), stage.watch_channels()
        async with asyncio.timeout(LONGEST_DAY_SECONDS), asyncio.TaskGroup() as tasks:
            chores = [tasks.create_task(chore) for chore in chores]
            restoring = await self._night(plan, faults) if self.record.days else None
            self.record.days.append(Day(self._noon.date(), plan))
            await self._morning(restoring)
            await self._time.stop(plan.stops, self.mischief.struck)
            await self._evening(plan)
            for chore in chores:
                chore.cancel()

    async def ask_for_stats(self):
        for server, players in self.record.players.items():
            for player in players:
                self.record.stats[server, player.id] = (await player.slash("stats")).text

    async def _night(self, plan, faults):
        """The faults are laid in it, to be ready for the first post. Returns any restore."""
        fleet, struck = self.stage.fleet, self.mischief.struck
        self._noon += timedelta(days=1 + plan.outage * self._rng.randint(1, 3))
        if plan.dusk:
            await self._time.jump(self._noon - DUSK)
            await self._time.settle()
        restoring = self.restores.lay(plan) if plan.restore else None
        self.mischief.lay(0 if plan.calm else faults)
        if plan.restore and not plan.outage:
            self.mischief.lay_again()
        if plan.outage:
            struck["kill -9 and days of downtime"] += 1
            with fleet.stopped(*fleet.teams):
                await self._time.jump(self._noon)
        elif plan.dusk:
            await self._time.down_until(self._noon, struck)
        else:
            await self._time.jump(self._noon)
        return restoring

    async def _morning(self, restoring):
        async def restore():
            if restoring:
                await restoring
                await self._switch_sources()  # Any switch since the backup is lost.

        async with self._time.trouble():
            self.mischief.begun.set()
            playing = map(self._play, self._people)
            await asyncio.gather(
                *playing, self._switch_sources(), restore(), self.mischief.finish()
            )
            await self._time.until_idle()  # The DMs have faults too.
            self.stage.discord.faults.clear()
            await self.mischief.finish()

    async def _evening(self, plan):
        if plan.restore:
            await self.subscribers.after_restore()
        if plan.backup == "evening" or plan_of(len(self.record.days) + 1).backup == "morning":
            await self.subscribers.add_leaver()
        if plan.backup == "evening":
            await self.restores.back_up_in_the_evening()

    async def _play(self, person):
        await people.play(self.stage, self.record, Random(self._rng.random()), person)

    async def _switch_sources(self):
        await asyncio.gather(*map(self._switch, self.stage.servers))

    async def _switch(self, server):
        record, number = self.record, len(self.record.days)
        await self.stage.daily_posted(number, server)
        if record.switches_after(server, number):
            await following.choose_source(
                self.stage, server, number, record.follows(server, number + 1)
            )
