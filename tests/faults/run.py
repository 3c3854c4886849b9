"""Living through the days: the clock, the players, and a supervisor that restarts the bot."""

import asyncio
import signal
import time
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle
from random import Random

from tests.loopback import ROUTE_LIMITS, BotProcess, Discord, until
from tests.process.stage import WATCH_THE_CLOCK, Server, Stage, tweaked

from . import following, people, tournaments
from .audit import Report, audit
from .mischief import Mischief
from .record import Day, Record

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
TWEAKS = WATCH_THE_CLOCK | {
    "cogs.background.heartbeat._BEAT_SECONDS": BEAT_SECONDS,
    "bot.services.daily.uptime._LONGEST_SILENCE": 1e9,
}
# Enough for a calm day, a month's end and an outage.
FEWEST_DAYS = 5
FAULTS_A_DAY = 8
LONGEST_DAY_SECONDS = 180


async def fault_run(seed, servers, faults):
    started = time.monotonic()
    limits = {"rate_limit": 50, "route_limits": ROUTE_LIMITS}
    async with Discord(now=FIRST_NOON, shards=2, answer_deadline=60, **limits) as discord:
        made = [Server(discord, f"Server {index}") for index in range(servers)]
        env = tweaked(TWEAKS) | {"DOUBLETS_SHARED_TIME": f"{following.SHARED_TIME:%H:%M}"}
        async with BotProcess(discord, env=env) as bot:
            run = Run(Stage(discord, bot, made), seed)
            days, struck = run.record.days, run.mischief.struck
            await run.set_up()
            try:
                while struck.total() < faults or len(days) < FEWEST_DAYS:
                    await run.live_a_day(min(FAULTS_A_DAY, faults - struck.total()))
                await run.ask_for_stats()
            except TimeoutError:
                run.problems.append(f"{days[-1].date} was never settled:\n{bot.log[-4000:]}")
            bot.kill()
            report = Report(seed, servers, len(days), struck)
            report.problems["other failures"] = run.problems
            audit(run.stage, run.record, report)
    report.seconds = time.monotonic() - started
    return report


class Run:
    def __init__(self, stage, seed):
        self.stage, self._rng = stage, Random(seed)
        self.mischief = Mischief(stage, Random(f"faults {seed}"))
        self._downtimes = Random(f"downtimes {seed}")
        self.problems = []
        self._noon = FIRST_NOON
        self._people = list(people.people_of(stage.servers))
        self.record = Record(
            dict(zip(stage.servers, cycle(SCHEDULES))),
            dict(zip(stage.servers, cycle(following.PLANS))),
            {s: [each[s] for each in self._people if s in each] for s in stage.servers},
        )

    async def set_up(self):
        for server, (post_time, zone) in self.record.schedules.items():
            if self.record.follows(server, 1):
                await server.moderator.slash("puzzles settings", source="shared")
            await server.set_up(time=post_time, timezone=zone)
        servers, plans = self.stage.servers, cycle(tournaments.PLANS)
        holding = (tournaments.hold(server, next(plans), FIRST_NOON.date()) for server in servers)
        self.record.tournaments = dict(zip(servers, await asyncio.gather(*holding), strict=True))
        await self.stage.posted(1)
        await self._live(calm=True)

    async def live_a_day(self, faults):
        """Every third day is calm, so that the day before it is sure to close with the bot up."""
        lived = len(self.record.days)
        outage = lived % 10 == FEWEST_DAYS - 1
        calm = lived % 3 == 2 and not outage
        self._noon += timedelta(days=1)
        if outage:
            self.stage.bot.kill()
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
        supervising = asyncio.create_task(self._supervise())
        try:
            async with asyncio.timeout(LONGEST_DAY_SECONDS):
                playing, switching = map(self._play, self._people), map(self._switch, stage.servers)
                await asyncio.gather(*playing, *switching, self.mischief.finish())
                stage.discord.faults.clear()
                # Nothing may be on its way when the clock jumps, or it would seem a day late.
                await until(lambda: stage.bot.ready, LONGEST_DAY_SECONDS)
                await until(lambda: not stage.unsettled(), LONGEST_DAY_SECONDS)
                await self._seen_to_be_up()
        finally:
            supervising.cancel()
            day.troubled_until = stage.discord.clock.now()

    async def _seen_to_be_up(self):
        """Trouble that is still unrecorded when the clock jumps would seem to last all day."""
        discord = self.stage.discord
        await until(lambda: discord.gateway.all_connected, LONGEST_DAY_SECONDS)
        query = "SELECT 1 FROM metadata WHERE name = 'heartbeat' AND CAST(value AS REAL) > ?"
        for _ in range(2):
            beaten = partial(self.stage.rows, query, discord.clock.time() + BEAT_SECONDS / 2)
            await until(beaten, LONGEST_DAY_SECONDS)

    async def _supervise(self):
        bot = self.stage.bot
        while True:
            await until(lambda: not bot.running, float("inf"))
            # A bot that starts while the database is locked says so and exits with 2.
            refused = bot.log.endswith("database is locked.\n")
            if (status := await bot.wait()) != -signal.SIGKILL and not refused:
                self.problems.append(f"exit {status}:\n{bot.log[-2000:]}")
            await asyncio.sleep(0.5)  # Requests that the dead bot left hanging come to an end.
            self.stage.discord.clock.advance(minutes=self._downtimes.choice((0, 10)))
            bot.spawn()

    async def _play(self, person):
        await people.play(self.stage, self.record, Random(self._rng.random()), person)

    async def _switch(self, server):
        record, number = self.record, len(self.record.days)
        await people.posted(number, server)
        if record.switches_after(server, number):
            await following.choose_source(self.stage, server, record.follows(server, number + 1))
