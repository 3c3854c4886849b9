"""Living through the days: the clock, the players, and a supervisor that restarts the bot."""

import asyncio
import signal
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import cycle
from random import Random

from tests.loopback import BotProcess, Discord, until
from tests.process.stage import WATCH_THE_CLOCK, Server, Stage, tweaked

from .audit import Answer, Report, audit
from .mischief import Mischief

# A month ends on the third day, and a full run passes the change of clocks in New York.
FIRST_NOON = datetime(2027, 2, 26, 12, tzinfo=UTC)
# All of these fall between midnight and noon UTC, so at noon UTC every server has the same date.
SCHEDULES = (
    ("09:00", "UTC"),
    ("05:00", "America/New_York"),
    ("09:00", "Europe/London"),
    ("12:00", "Asia/Kathmandu"),
    ("18:30", "Australia/Lord_Howe"),
)
FAULTS_A_DAY = 8
PLAYERS_A_SERVER = 3
LONGEST_DAY_SECONDS = 180


async def fault_run(seed, servers, faults):
    started = time.monotonic()
    async with Discord(now=FIRST_NOON, shards=2, rate_limit=50, answer_deadline=60) as discord:
        made = [Server(discord, f"Server {index}") for index in range(servers)]
        # The only change to the bot: its timer looks at the moved clock more often.
        async with BotProcess(discord, env=tweaked(WATCH_THE_CLOCK)) as bot:
            run = Run(Stage(discord, bot, made), seed)
            await run.set_up()
            try:
                while run.mischief.struck.total() < faults:
                    await run.live_a_day()
            except TimeoutError:
                run.problems.append(f"{run.dates[-1]} was never settled:\n{bot.log[-4000:]}")
            bot.kill()
            report = Report(seed, servers, len(run.dates), run.mischief.struck)
            report.problems["other failures"] = run.problems
            audit(run.stage, run.dates, run.answers, report)
    report.seconds = time.monotonic() - started
    return report


class Run:
    def __init__(self, stage, seed):
        self.stage, self._rng = stage, Random(seed)
        self.mischief = Mischief(stage, Random(f"faults {seed}"))
        self._downtimes = Random(f"downtimes {seed}")
        self.dates = [FIRST_NOON.date()]  # those on which the bot ran, and so owes a post
        self.answers, self.problems = [], []
        self._noon = FIRST_NOON
        self._players = [
            (server, server.player(f"player {index}"))
            for server in stage.servers
            for index in range(PLAYERS_A_SERVER)
        ]

    async def set_up(self):
        for server, (post_time, zone) in zip(self.stage.servers, cycle(SCHEDULES)):
            await server.set_up(time=post_time, timezone=zone)
        await self.stage.posted(1)

    async def live_a_day(self):
        stage = self.stage
        self._noon += timedelta(days=1)
        if len(self.dates) % 10 == 0:
            stage.bot.kill()
            self.mischief.struck["kill -9 and days of downtime"] += 1
            self._noon += timedelta(days=self._rng.randint(1, 3))
        self.dates.append(self._noon.date())
        self.mischief.lay(FAULTS_A_DAY)
        stage.discord.clock.set(self._noon)

        supervising = asyncio.create_task(self._supervise())
        try:
            async with asyncio.timeout(LONGEST_DAY_SECONDS):
                playing = [self._play(*player) for player in self._players]
                await asyncio.gather(*playing, self.mischief.finish())
                stage.discord.faults.clear()
                # Nothing may be on its way when the clock jumps, or it would seem a day late.
                await until(lambda: stage.bot.ready, LONGEST_DAY_SECONDS)
                await until(lambda: not stage.unsettled(), LONGEST_DAY_SECONDS)
        finally:
            supervising.cancel()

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

    async def _play(self, server, player):
        """Each game is tried once at most, so that no second try can hide a lost result."""
        rng, number = Random(self._rng.random()), len(self.dates)
        await until(lambda: number in server.numbers, LONGEST_DAY_SECONDS, every=0.25)
        for game in rng.sample(("ladder", "shift"), rng.randint(0, 2)):
            await asyncio.sleep(rng.uniform(0, 0.5))
            await until(lambda: self.stage.bot.ready, LONGEST_DAY_SECONDS, every=0.25)
            text = self.stage.solution(server, number, game)
            sent = player.slash(game, **{"chain" if game == "ladder" else "word": text})
            self.answers.append(Answer(player.id, number, game, sent))
            with suppress(TimeoutError):  # It may have gone down with the bot.
                board = await asyncio.wait_for(sent.answer(), 1)
                if "Solved" in board.text and rng.random() < 0.1:
                    player.click(board, "Share")
