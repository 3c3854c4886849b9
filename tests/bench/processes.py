"""What an answer costs the bot on PostgreSQL, in one process and in several, beside SQLite."""

from contextlib import AsyncExitStack
from itertools import islice
from statistics import median

import psutil

from bot.storage.postgres.transfer import transfer
from tests.loopback import BotProcess, Discord
from tests.support.postgres import Postgres

from . import crowd
from .figures import duration, note, slow_down
from .history import NOW

SERVERS = 200
SHARDS = 4
ANSWERS = 2000
ROUNDS = 5
IN_FLIGHT = 32
"""For each process, so that each is as busy as a lone one and its batches are as large."""
_WARM_UP = 1
_FLAT = "<= 1.15"
_SCORED = "SELECT count(*) FROM results WHERE points = 100"


class Fleet:
    """A stand-in with its servers, and the processes that share them out."""

    async def start(self, stack, postgres=None, processes=1):
        self.discord = await stack.enter_async_context(Discord(now=NOW, shards=SHARDS))
        servers = crowd.add_servers(self.discord, SERVERS, days=30)
        self.bots = [crowd.doublets(self.discord, servers)]
        if postgres:
            url, each = postgres.new_database(), SHARDS // processes
            transfer(self.bots[0].database, url)
            self.bots = [
                BotProcess(self.discord, database=url, shard_ids=f"{first}-{first + each - 1}")
                for first in range(0, SHARDS, each)
            ]
        for bot in self.bots:
            await stack.enter_async_context(bot)
        for bot in self.bots:
            await crowd.settled(bot)
        self._answers = crowd.first_answers(self.discord, servers)
        return self

    async def cost(self, postgres):
        """Processor seconds for each answer: the bots', and the database server's."""
        actions = list(islice(self._answers, ANSWERS))
        groups = [psutil.Process(bot.pid) for bot in self.bots], postgres.processes()
        with crowd.steady_stand_in():
            before = [sum(map(crowd.cpu_seconds, group)) for group in groups]
            await crowd.flat_out(self.discord, actions, crowd.is_scored, IN_FLIGHT * len(self.bots))
            after = [sum(map(crowd.cpu_seconds, group)) for group in groups]
        return [(b - a) / ANSWERS for a, b in zip(before, after, strict=True)]


async def measure():
    async with AsyncExitStack() as stack:
        postgres = stack.enter_context(Postgres(durable=True))
        fleets = [await Fleet().start(stack)]
        fleets += [await Fleet().start(stack, postgres, processes) for processes in (1, 2, 4)]
        rounds = [[await each.cost(postgres) for each in fleets] for _ in range(_WARM_UP + ROUNDS)]
        for fleet in fleets:
            for bot in fleet.bots:
                bot.kill()
            assert crowd.count(fleet.bots[0], _SCORED) == len(rounds) * ANSWERS
    (sqlite, _), *costs = (
        [median(part) for part in zip(*fleet, strict=True)]
        for fleet in zip(*rounds[_WARM_UP:], strict=True)
    )
    (one, two, four), servers = zip(*costs, strict=True)
    return [
        slow_down("processor time an answer, 1 process", one, sqlite, "SQLite", "<= 1.5"),
        slow_down("2 processes", two, sqlite, "SQLite", "<= 1.5"),
        slow_down("4 processes", four, sqlite, "SQLite", "<= 1.5"),
        slow_down("4 processes", four, one, "1 process", _FLAT),
        note(f"the database server's, with 1, 2 and 4: {', '.join(map(duration, servers))}"),
    ]
