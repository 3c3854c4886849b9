"""Every server's day ends in the same minute, with Discord's rate limit enforced."""

import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager

import psutil

from bot.storage.postgres.transfer import transfer
from tests.loopback import BotProcess, Discord, until
from tests.process.stage import title_of
from tests.support.databases import query
from tests.support.postgres import Postgres

from . import crowd, world
from .figures import Figure, duration, note, slow_down
from .history import NOW, new_database, write_history

SERVERS = 2000
REQUESTS_A_SECOND = 50
_HOUR = NOW.hour + 1


def add_due_servers(discord, *, recaps, follows=False):
    """They post an hour after NOW. A recap is due wherever someone has played."""
    past = {"days": 30, "players": 8 * recaps, "post_hour": _HOUR, "follows": follows}
    return crowd.add_servers(discord, SERVERS, **past)


def _doublets_with_followers(discord, servers):
    """The shared day that is about to close has the world's crowd on it."""
    bot = BotProcess(discord, env={"DOUBLETS_SHARED_TIME": f"{_HOUR}:00"})
    with new_database(bot.database) as db:
        write_history(db, servers)
        world.fill(db, world.share(db, servers))
    return bot


def _check_following(discord, bot):
    assert all("everywhere" in guild.channel.posts[0].text for guild in discord.guilds.values())
    copies = "SELECT count(original_id) FROM puzzles WHERE number = 31"
    assert crowd.count(bot, copies) == 2 * SERVERS


def posts_made(discord):
    return discord.rest.requests["create_message"] - discord.rest.statuses[429]


async def begin_posting(discord):
    """Move the clock to just before the hour. Returns, at the hour, that instant."""
    hour = NOW.timestamp() + 3600
    discord.clock.advance(seconds=hour - 1.5 - discord.clock.time())
    # The scheduler's timer is in real seconds. Any server's turn makes it set the timer afresh.
    for woken in {
        discord.gateway.shard_of(each): each for each in discord.guilds.values()
    }.values():
        woken.begin_outage()
        woken.end_outage()
    await asyncio.sleep(hour - discord.clock.time())
    return time.perf_counter()


@asynccontextmanager
async def _on_postgres(discord, servers):
    """A process for each shard."""
    file = crowd.doublets(discord, servers).database
    with Postgres(durable=True) as postgres:
        transfer(file, url := postgres.new_database())
        async with AsyncExitStack() as stack:
            yield [
                await stack.enter_async_context(BotProcess(discord, database=url, shard_ids=shard))
                for shard in range(discord.gateway.shards)
            ]


@asynccontextmanager
async def _on_sqlite(discord, servers):
    doublets = _doublets_with_followers if servers[0].follows else crowd.doublets
    async with doublets(discord, servers) as bot:
        yield [bot]


def _cpu_seconds(bots):
    """Their workers' too."""
    parents = [psutil.Process(bot.pid) for bot in bots]
    return sum(crowd.cpu_seconds(each) for bot in parents for each in (bot, *bot.children()))


async def _post_everywhere(work, *, recaps, follows=False, processes=1):
    expected = ["Recap of #30", "Doublets #31"] if recaps else ["Doublets #31"]
    running = _on_sqlite if processes == 1 else _on_postgres
    async with Discord(now=NOW, shards=processes, rate_limit=REQUESTS_A_SECOND) as discord:
        async with running(
            discord, add_due_servers(discord, recaps=recaps, follows=follows)
        ) as bots:
            for bot in bots:
                await crowd.settled(bot)
            posts = SERVERS * len(expected)
            began, cpu = await begin_posting(discord), _cpu_seconds(bots)
            requests = discord.rest.requests.total()
            await until(lambda: posts_made(discord) >= posts, timeout=600)
            seconds, cpu = time.perf_counter() - began, _cpu_seconds(bots) - cpu
            await until(lambda: not query(bots[0].database, "SELECT 1 FROM deliveries LIMIT 1"))
            if follows:
                _check_following(discord, *bots)
        for guild in discord.guilds.values():
            assert [title_of(post).split(" · ")[0] for post in guild.channel.posts] == expected
            assert not recaps or guild.channel.posts[0].attachments
        requests, refused = discord.rest.requests.total() - requests, discord.rest.statuses[429]
    share = 100 * refused / requests
    return [
        slow_down(work, seconds, posts / REQUESTS_A_SECOND, "the limit alone", "<= 1.08"),
        Figure("  answered 429", str(refused), f"{requests:,}", "requests", share, "<= 0", "%"),
        note(f"processor time a server: {duration(cpu / SERVERS)}"),
    ]


async def measure():
    return await _post_everywhere(f"{SERVERS:,} daily posts", recaps=False)


async def measure_with_recaps():
    return await _post_everywhere(f"{SERVERS:,} recaps and daily posts", recaps=True)


async def measure_two_processes():
    return await _post_everywhere(
        "The same, in 2 processes on PostgreSQL", recaps=True, processes=2
    )


async def measure_following():
    work = f"{SERVERS:,} followers' recaps and daily posts"
    return await _post_everywhere(work, recaps=True, follows=True)
