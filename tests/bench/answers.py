"""Scored answers a second through the real process, on both databases, beside an echo bot."""

from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import islice
from statistics import median_low
from typing import NamedTuple

from tests.loopback import ECHO_BOT, BotProcess, Discord
from tests.support.postgres import Postgres

from . import crowd
from .figures import Figure, slow_down
from .history import NOW

SERVERS = 200
ANSWERS = 1500
ROUNDS = 3
IN_FLIGHT = (32, 128)
"""Each bot is judged at whichever suits it. More than these slows all of them."""
_WARM_UP = 500


class Pace(NamedTuple):
    rate: float
    cpu: float
    """The bot's processor seconds for each answer."""


async def pace_of(discord, bot, answers, check, in_flight, count=None):
    actions = list(islice(answers, count or ANSWERS))
    with crowd.steady_stand_in():
        before = crowd.cpu_seconds(bot)
        seconds = await crowd.flat_out(discord, actions, check, in_flight)
        return Pace(len(actions) / seconds, (crowd.cpu_seconds(bot) - before) / len(actions))


def _is_echoed(reply):
    assert len(reply.text.split()) >= 5


async def measure():
    async with AsyncExitStack() as stack:
        postgres = stack.enter_context(Postgres(durable=True))
        sides = []
        for make, check in (
            (lambda discord, _: BotProcess(discord, ECHO_BOT), _is_echoed),
            (crowd.doublets, crowd.is_scored),
            (lambda *where: crowd.on_postgres(*where, postgres)[0], crowd.is_scored),
        ):
            discord = await stack.enter_async_context(Discord(now=NOW))
            servers = crowd.add_servers(discord, SERVERS, days=30)
            bot = await stack.enter_async_context(make(discord, servers))
            await crowd.settled(bot)
            sides.append((discord, bot, crowd.first_answers(discord, servers), check))
            await pace_of(*sides[-1], IN_FLIGHT[-1], _WARM_UP)
        paces = [defaultdict(list) for _ in sides]
        for in_flight in IN_FLIGHT * ROUNDS:
            for side, found in zip(sides, paces, strict=True):
                found[in_flight].append(await pace_of(*side, in_flight))
        for _, bot, *_ in sides[1:]:
            bot.kill()
            assert crowd.count_scored(bot) == _WARM_UP + ROUNDS * len(IN_FLIGHT) * ANSWERS
    echo, sqlite, served = (max(map(median_low, found.values())) for found in paces)

    def share(work, ours, target):
        rates = f"{ours.rate:,.0f}", f"echo bot, {echo.rate:,.0f}"
        return Figure(work, *rates, 100 * ours.rate / echo.rate, target, "%")

    return [
        share("Scored answers a second, on SQLite", sqlite, "≥ 35"),
        share("On PostgreSQL", served, None),
        slow_down("The bot's processor time for each", served.cpu, sqlite.cpu, "SQLite", "≤ 2"),
    ]
