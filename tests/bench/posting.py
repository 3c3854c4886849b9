"""Every server's day ends in the same minute, with Discord's rate limit enforced."""

import time
from contextlib import AsyncExitStack
from datetime import timedelta

from tests.loopback import Discord, until
from tests.process.stage import title_of
from tests.support.postgres import Postgres

from . import crowd
from .figures import Figure, slow_down
from .history import NOW

SERVERS = 750
REQUESTS_A_SECOND = 50
HOUR = NOW + timedelta(hours=1)
_DAYS = 7


def add_due_servers(discord):
    """Each has a recap and a daily to post at HOUR."""
    return crowd.add_servers(discord, SERVERS, days=_DAYS, players=8, post_hour=HOUR.hour)


def posts_made(discord):
    return discord.rest.requests["create_message"] - discord.rest.statuses[429]


async def _post_everywhere(work, discord, bots):
    posts = 2 * SERVERS
    async with AsyncExitStack() as stack:
        for bot in bots:
            await stack.enter_async_context(bot)
        for bot in bots:
            await crowd.settled(bot)
        began = await crowd.reach(discord, HOUR)
        await until(lambda: posts_made(discord) >= posts, timeout=600)
        seconds = time.perf_counter() - began
        for bot in bots:
            await crowd.settled(bot)
    for guild in discord.guilds.values():
        titles = [title_of(post).split(" · ")[0] for post in guild.channel.posts]
        assert titles == [f"Recap of #{_DAYS}", f"Doublets #{_DAYS + 1}"], titles
        assert guild.channel.posts[0].attachments
    return [
        slow_down(work, seconds, posts / REQUESTS_A_SECOND, "the rate limit", "≤ 1.15"),
        Figure("Requests answered 429", "", "", discord.rest.statuses[429], "≤ 0", ""),
    ]


async def on_sqlite():
    async with Discord(now=NOW, rate_limit=REQUESTS_A_SECOND) as discord:
        bot = crowd.doublets(discord, add_due_servers(discord))
        return await _post_everywhere(f"{SERVERS} recaps and {SERVERS} dailies", discord, [bot])


async def on_postgres():
    async with Discord(now=NOW, shards=2, rate_limit=REQUESTS_A_SECOND) as discord:
        with Postgres(durable=True) as postgres:
            bots = crowd.on_postgres(discord, add_due_servers(discord), postgres)
            return await _post_everywhere("The same, in 2 processes", discord, bots)
