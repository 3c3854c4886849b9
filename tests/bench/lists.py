"""What servers' own word lists cost them, and their neighbours."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from random import Random
from statistics import median

import networkx

from tests.loopback import Discord
from tests.support.words import english, english_graph

from . import crowd
from .figures import MIB, Figure, duration, mebibytes, percentile, slow_down
from .history import NOW, todays_answer
from .resident import resident

SERVERS, ROUNDS = 200, 5
BIG_SERVERS, BIG_WORDS, BIG_ROUNDS = 20, 350_000, 8
_QUIET_SECONDS, _BETWEEN_HINTS = 0.5, 0.01


async def _hint(discord, server):
    slash = discord.player(discord.guilds[server.id]).slash
    seconds, reply = await crowd.waited(slash("hint", game="ladder"))
    crowd.is_hint(reply)
    return seconds


async def _answer(discord, server):
    slash = discord.player(discord.guilds[server.id]).slash
    seconds, reply = await crowd.waited(slash("ladder", chain=todays_answer(server, "ladder")))
    crowd.is_scored(reply)
    return seconds


async def own_lists():
    """Servers play in rotation, which is the worst order for a cache. Each player is new."""
    async with AsyncExitStack() as stack:
        sides = []
        for words in (len(english().accepted), None):
            discord = await stack.enter_async_context(Discord(now=NOW))
            servers = crowd.add_servers(discord, SERVERS, words=words)
            await crowd.settled(await stack.enter_async_context(crowd.doublets(discord, servers)))
            sides.append((discord, servers, defaultdict(list)))
        with crowd.steady_stand_in():
            for act in (_answer, _hint) * (1 + ROUNDS):
                for discord, servers, means in sides:
                    means[act].append(sum([await act(discord, s) for s in servers]) / SERVERS)
    own, bundled = (means for *_, means in sides)

    def compare(work, act):
        return slow_down(work, median(own[act][1:]), median(bundled[act][1:]), "bundled", "≤ 1.5")

    return [
        compare(f"An answer, with {SERVERS} servers on their own English-sized lists", _answer),
        compare("A hint", _hint),
        f"while the lists load: an answer {duration(own[_answer][0])}, "
        f"a hint {duration(own[_hint][0])}",
    ]


def _pairs(length, count):
    """Common words with a ladder between them, which every big list has too."""
    linked = sorted(max(networkx.connected_components(english_graph(length, "common")), key=len))
    rng = Random(length)
    return [rng.sample(linked, 2) for _ in range(count)]


async def _search_every_length(discord, server, pairs):
    slash = discord.player(discord.guilds[server.id]).slash
    await _hint(discord, server)
    for start, end in pairs:
        reply = await slash("solve", start=start, end=end)
        assert crowd.is_card(reply) and end.upper() in reply.text, reply.text
    reply = await slash("practice", game="shift", length=6)
    assert crowd.is_card(reply), reply.text


async def _hints_during(discord, server, work):
    work, waits = asyncio.ensure_future(work), []
    while not work.done():
        waits.append(await _hint(discord, server))
        await asyncio.sleep(_BETWEEN_HINTS)
    work.result()
    return waits


async def big_lists():
    """In a round, all the big servers search at once. Hints count only while they do."""
    rounds = zip(*(_pairs(length, BIG_ROUNDS) for length in (5, 6, 7)), strict=True)
    quiet, busy, sizes = [], [], []
    async with Discord(now=NOW, answer_deadline=60) as discord:
        [other] = crowd.add_servers(discord, 1)
        big = crowd.add_servers(discord, BIG_SERVERS, words=BIG_WORDS)
        async with crowd.doublets(discord, [other, *big]) as bot:
            await crowd.settled(bot)
            await _hint(discord, other)
            with crowd.steady_stand_in():
                for pairs in rounds:
                    quiet += await _hints_during(discord, other, asyncio.sleep(_QUIET_SECONDS))
                    searches = (_search_every_length(discord, each, pairs) for each in big)
                    busy += await _hints_during(discord, other, asyncio.gather(*searches))
                    sizes.append(resident(bot))
    work = f"A hint elsewhere, while {BIG_SERVERS} servers search lists of {BIG_WORDS:,} words"
    last, halfway = sizes[-1], sizes[BIG_ROUNDS // 2 - 1]
    memory = mebibytes(last), f"after {BIG_ROUNDS // 2}, {mebibytes(halfway)}"
    return [
        slow_down(work, median(busy), median(quiet), "quiet", "≤ 2"),
        Figure(f"Memory after {BIG_ROUNDS} rounds", *memory, last / halfway, "≤ 1.05"),
        f"MiB by round: {[size // MIB for size in sizes]}",
        f"{len(busy)} hints: p90 {duration(percentile(busy, 0.9))}, slowest {duration(max(busy))}",
    ]
