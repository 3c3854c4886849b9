"""Scored answers a second through the real process."""

from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import islice
from statistics import median_low
from typing import NamedTuple

import psutil

from tests.loopback import ECHO_BOT, BotProcess, Discord

from . import crowd
from .figures import Figure, duration, note
from .history import NOW

SERVERS = 200
ANSWERS = 3000
ROUNDS = 5
IN_FLIGHT = (32, 128)
"""Each bot is judged at whichever suits it. More than these slows both."""
_WARM_UP = 500


class Pace(NamedTuple):
    rate: float
    cpu: float
    """The bot's processor seconds for each answer, on all its threads."""
    stand_in_cpu: float


async def pace_of(discord, bot, answers, check, in_flight, count=ANSWERS):
    actions = list(islice(answers, count))
    processes = psutil.Process(bot.pid), psutil.Process()
    with crowd.steady_stand_in():
        before = [crowd.cpu_seconds(process) for process in processes]
        seconds = await crowd.flat_out(discord, actions, check, in_flight)
        after = [crowd.cpu_seconds(process) for process in processes]
    return Pace(count / seconds, *((b - a) / count for a, b in zip(before, after, strict=True)))


def _is_echoed(reply):
    assert len(reply.text.split()) >= 5


async def measure():
    async with AsyncExitStack() as stack:
        ours = await stack.enter_async_context(Discord(now=NOW))
        servers = crowd.add_servers(ours, SERVERS, days=30)
        bot = await stack.enter_async_context(crowd.doublets(ours, servers))
        sides = [(ours, bot, crowd.first_answers(ours, servers), crowd.is_scored)]
        for argv in (ECHO_BOT, (*ECHO_BOT, "--lean")):
            theirs = await stack.enter_async_context(Discord(now=NOW))
            answers = crowd.first_answers(theirs, crowd.add_servers(theirs, SERVERS))
            echo = await stack.enter_async_context(BotProcess(theirs, argv))
            sides.append((theirs, echo, answers, _is_echoed))
        await crowd.settled(bot)
        for side in sides:
            await pace_of(*side, IN_FLIGHT[-1], _WARM_UP)
        paces = [defaultdict(list) for _ in sides]
        for in_flight in IN_FLIGHT * ROUNDS:
            for side, found in zip(sides, paces, strict=True):
                found[in_flight].append(await pace_of(*side, in_flight, ANSWERS))
        bot.kill()
        scored = crowd.count(bot, "SELECT count(*) FROM results WHERE points = 100")
        assert scored == _WARM_UP + ROUNDS * len(IN_FLIGHT) * ANSWERS
    doublets, bare, lean = (max(map(median_low, found.values())) for found in paces)

    def share_of(peer, name, target):
        rates = f"{doublets.rate:,.0f}/s", f"{peer.rate:,.0f}/s"
        return Figure("scored answers", *rates, name, 100 * doublets.rate / peer.rate, target, "%")

    costs = duration(doublets.cpu), duration(bare.cpu)
    return [
        share_of(bare, "echo bot", ">= 60"),
        share_of(lean, "with our shortcut", None),
        Figure("processor time an answer", *costs, "echo bot", doublets.cpu / bare.cpu, None),
        note(
            f"cores busy: Doublets {doublets.rate * doublets.cpu:.2f} "
            f"and its stand-in {doublets.rate * doublets.stand_in_cpu:.2f}; "
            f"the echo bot {bare.rate * bare.cpu:.2f} "
            f"and its stand-in {bare.rate * bare.stand_in_cpu:.2f}"
        ),
    ]
