"""Every server's day ends in the same minute, with Discord's rate limit enforced."""

import asyncio
import time

import psutil

from tests.loopback import Discord, until
from tests.process.stage import title_of

from . import crowd
from .figures import Figure, duration, note, slow_down
from .history import NOW

SERVERS = 2000
REQUESTS_A_SECOND = 50


def add_due_servers(discord, *, recaps):
    """They post an hour after NOW. A recap is due wherever someone has played."""
    return crowd.add_servers(discord, SERVERS, days=30, players=8 * recaps, post_hour=NOW.hour + 1)


def posts_made(discord):
    return discord.rest.requests["create_message"] - discord.rest.statuses[429]


async def begin_posting(discord):
    """Move the clock to just before the hour. Returns, at the hour, that instant."""
    hour = NOW.timestamp() + 3600
    discord.clock.advance(seconds=hour - 1.5 - discord.clock.time())
    # The scheduler's timer is in real seconds. Any server's turn makes it set the timer afresh.
    woken = next(reversed(discord.guilds.values()))
    woken.begin_outage()
    woken.end_outage()
    await asyncio.sleep(hour - discord.clock.time())
    return time.perf_counter()


async def _post_everywhere(work, *, recaps):
    expected = ["Recap of #30", "Doublets #31"] if recaps else ["Doublets #31"]
    async with Discord(now=NOW, rate_limit=REQUESTS_A_SECOND) as discord:
        servers = add_due_servers(discord, recaps=recaps)
        async with crowd.doublets(discord, servers) as bot:
            await crowd.settled(bot)
            process, posts = psutil.Process(bot.pid), SERVERS * len(expected)
            began, cpu = await begin_posting(discord), crowd.cpu_seconds(process)
            requests = discord.rest.requests.total()
            await until(lambda: posts_made(discord) >= posts, timeout=600)
            seconds, cpu = time.perf_counter() - began, crowd.cpu_seconds(process) - cpu
            await until(lambda: not crowd.count(bot, "SELECT count(*) FROM deliveries"))
        for guild in discord.guilds.values():
            assert [title_of(post).split(" · ")[0] for post in guild.channel.posts] == expected
            assert not recaps or guild.channel.posts[0].attachments
        requests, refused = discord.rest.requests.total() - requests, discord.rest.statuses[429]
    share = 100 * refused / requests
    return [
        slow_down(work, seconds, posts / REQUESTS_A_SECOND, "the limit alone", "<= 1.15"),
        Figure("  answered 429", str(refused), f"{requests:,}", "requests", share, "< 1", "%"),
        note(f"processor time a server: {duration(cpu / SERVERS)}"),
    ]


async def measure():
    return await _post_everywhere(f"{SERVERS:,} daily posts", recaps=False)


async def measure_with_recaps():
    return await _post_everywhere(f"{SERVERS:,} recaps and daily posts", recaps=True)
