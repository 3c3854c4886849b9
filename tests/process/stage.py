"""The real bot in several servers, with a view of its channels and its database."""

import asyncio
import json
import os
import re
import resource
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from tests.loopback import BotProcess, Discord, until
from tests.process.forked import Forked
from tests.support import databases
from tests.support.words import english_lexicon

MONDAY_NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)
NOTICE = "Doublets can't post the daily puzzles"
DAILY = re.compile(r"Doublets #(\d+)")
# The scheduler's timer is in real seconds, so it has to look often to see the test's clock move.
WATCH_THE_CLOCK = {
    "cogs.posting.scheduler.LONGEST_SLEEP": 0.05,
    "cogs.posting.scheduler.RETRY_AFTER_A_FAILURE": 0.05,
}
# The stand-in has no TLS, and loading the system's certificates is a tenth of the bot's imports.
QUICK_START = {"SSL_CERT_FILE": os.devnull}


class ForkedBot(BotProcess):
    def _launch(self):
        return Forked(self._environment(), self.directory, self._log)


def title_of(message):
    return message.embeds[0].get("title", "") if message.embeds else ""


def is_daily(call):
    return any(DAILY.match(embed.get("title", "")) for embed in call.body.get("embeds") or ())


class Server:
    def __init__(self, discord, name):
        self.guild = discord.add_guild(name)
        self.id, self.name = self.guild.id, name
        self.channel = self.guild.add_channel("puzzles")
        self.moderator = discord.moderator(self.guild)
        self._discord = discord

    @property
    def posting(self):
        return f"POST /channels/{self.channel.id}/messages"

    @property
    def reading(self):
        return f"GET /channels/{self.channel.id}/messages"

    @property
    def dailies(self):
        return [post for post in self.channel.posts if DAILY.match(title_of(post))]

    @property
    def numbers(self):
        return [int(DAILY.match(title_of(post))[1]) for post in self.dailies]

    @property
    def notices(self):
        dms = self._discord.dm_channel(self.guild.owner.user).posts
        return [post for post in (*self.guild.channel.posts, *dms) if title_of(post) == NOTICE]

    def player(self, name=None, *, user=None):
        """Puzzles are random here, so a name with a word in it may be withheld as an answer."""
        return self._discord.player(self.guild, name, user=user).at(self.channel)

    async def set_up(self, **options):
        await self.moderator.slash("puzzles setup", channel=self.channel, **options)
        await until(lambda: self.dailies)

    async def status(self):
        return (await self.moderator.slash("puzzles status")).text


@dataclass
class Stage:
    discord: Discord
    bot: BotProcess
    servers: list[Server]

    def rows(self, query, *values):
        if not isinstance(self.bot.database, Path):
            return list(databases.query(self.bot.database, query, *values))
        # Read-only, so that recovering from a kill is left to the bot.
        uri = f"{self.bot.database.as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, timeout=60)) as db:
            return db.execute(query, values).fetchall()

    def unsettled(self):
        """The servers with a message still to send, or to make sure of."""
        kinds = "'recap', 'season', 'daily', 'notice', 'share'"
        waiting = self.rows(f"SELECT guild_id FROM deliveries WHERE kind IN ({kinds})")
        return {guild_id for (guild_id,) in waiting}

    async def posted(self, number, *servers):
        """Wait until the bot has posted this day and has nothing more to send."""
        servers = servers or self.servers
        await until(lambda: all(number in server.numbers for server in servers))
        await until(lambda: not self.unsettled() & {server.id for server in servers})

    def failures(self, server):
        query = """SELECT coalesce(sum(failures), 0) FROM deliveries
            WHERE guild_id = ? AND kind = 'daily'"""
        return self.rows(query, server.id)[0][0]

    async def back_off(self, *servers):
        """Let their posts fail until no retry is due for minutes. Returns when the first is."""
        clock, ids = self.discord.clock, ",".join(str(server.id) for server in servers)
        query = f"""SELECT min(due_at) FROM deliveries WHERE kind = 'daily' AND guild_id IN ({ids})
            HAVING count(*) = {len(servers)} AND min(failures) > 0 AND min(due_at) > ?"""
        for _ in range(20):
            [(due_at,)] = await until(lambda: self.rows(query, clock.time()))
            if due_at > clock.time() + 300:
                return due_at
            clock.advance(minutes=5)
        raise AssertionError("the bot does not back off")

    def solution(self, server, number, game="ladder"):
        """A best answer to a daily puzzle, as a player would type it."""
        [(start, goal, par, options)] = self.rows(
            """SELECT start, goal, par, options FROM puzzles
            WHERE series_id = ? AND number = ? AND game = ? AND mode = 'daily' AND replaced = 0""",
            *(server.id, number, game),
        )
        puzzle = Puzzle(game, start, goal, par, tuple(options.split()))
        words = GAMES[game].solve(puzzle, english_lexicon(len(start)), frozenset())
        return " ".join(words[1:]) if game == "ladder" else words[-1]

    def results(self, player):
        """The day's number and the points of each result on disk."""
        query = """SELECT number, points FROM results JOIN puzzles ON id = puzzle_id
            WHERE user_id = ? ORDER BY number"""
        return self.rows(query, player.id)

    @contextmanager
    def holding(self, *points):
        """Stop the bot at points named in tweaks.py. Gives a test of whether it has got there."""
        files = [self.bot.directory / point for point in points]
        for file in files:
            file.with_suffix(".reached").unlink(missing_ok=True)
            file.touch()
        try:
            yield lambda: all(file.with_suffix(".reached").exists() for file in files)
        finally:
            for file in files:
                file.unlink()

    @contextmanager
    def database_locked(self):
        with closing(sqlite3.connect(self.bot.database, isolation_level=None, timeout=60)) as db:
            db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def disk_full(self):
        """No file of the bot's may outgrow the write-ahead log. The text log is far smaller."""
        size = Path(f"{self.bot.database}-wal").stat().st_size
        usual = resource.prlimit(self.bot.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.bot.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
        try:
            yield
        finally:
            resource.prlimit(self.bot.pid, resource.RLIMIT_FSIZE, usual)


def tweaked(constants):
    tweaks = Path(__file__).with_name("tweaks.py")
    return {"LOOPBACK_TWEAKS": tweaks, "TWEAK_CONSTANTS": json.dumps(constants)}


@asynccontextmanager
async def staged(servers=1, *, constants=WATCH_THE_CLOCK, env=None, database=None, **options):
    """Servers that post at 09:00 UTC and have had day 1.

    `constants=None` tweaks nothing, and starts the installed command afresh each time.
    """
    async with Discord(now=MONDAY_NOON, answer_deadline=60, **options) as discord:
        made = [Server(discord, f"Server {index}") for index in range(servers)]
        env = {**QUICK_START, **(tweaked(constants) if constants else {}), **(env or {})}
        process = ForkedBot if constants else BotProcess
        async with process(discord, database=database, env=env) as bot:
            stage = Stage(discord, bot, made)
            await asyncio.gather(*(server.set_up() for server in made))
            await stage.posted(1)
            yield stage
