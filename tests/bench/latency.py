"""How long players wait while the bot has heavy work in the background."""

import asyncio
import time
from random import Random
from statistics import median

from bot.puzzles.games import GAMES
from tests.loopback import Discord, Upload, until
from tests.loopback.interactions import REPLY

from . import answers, crowd, posting
from .figures import duration, note, percentile, slow_down
from .history import NOW
from .uploads import is_read, largest_upload

QUIET_SECONDS = 12
DEADLINE = 3


async def _latencies(discord, actions, rate, background):
    """Send answers at random instants, whether or not the bot keeps up, until the work is done."""
    rng, sent, due = Random(0), [], time.perf_counter()
    work = asyncio.ensure_future(background)
    while not work.done():
        due += rng.expovariate(rate)
        await asyncio.sleep(due - time.perf_counter())
        sent.append(next(actions)())
    for interaction in sent:
        crowd.is_scored(await crowd.finish(discord, interaction))
    work.result()
    # A deferral would stop the clock before the player has an answer.
    assert all(interaction.response_type == REPLY for interaction in sent), "an answer was deferred"
    return [interaction.latency for interaction in sent]


async def _both_under_way(discord, upload, posts):
    """Ends as soon as either does, so that no easier stretch dilutes the figure."""
    await until(lambda: is_read(upload) or posting.posts_made(discord) >= posts, 120, every=0.1)
    assert posting.posts_made(discord)


async def _compare(work, *, recaps):
    file = Upload("big.txt", largest_upload())
    async with Discord(now=NOW, rate_limit=posting.REQUESTS_A_SECOND) as discord:
        playing = crowd.add_servers(discord, answers.SERVERS, days=30)
        due = posting.add_due_servers(discord, recaps=recaps)
        moderator = discord.moderator(discord.guilds[playing[0].id])
        actions = crowd.first_answers(discord, playing)
        async with crowd.doublets(discord, playing + due) as bot:
            await crowd.settled(bot)  # It is making the next puzzles, as their hour is near.
            # A bot that has posted before has its search structures built.
            for game in GAMES:
                await moderator.slash("practice", game=game)
            load = (discord, bot, actions, crowd.is_scored, answers.IN_FLIGHT[-1])
            rate = median([(await answers.pace_of(*load)).rate for _ in range(3)]) / 4
            with crowd.steady_stand_in():
                quiet = await _latencies(discord, actions, rate, asyncio.sleep(QUIET_SECONDS))
                await posting.begin_posting(discord)
                upload = moderator.slash("dictionary upload", file=file, name="Big")
                background = _both_under_way(discord, upload, posting.SERVERS * (1 + recaps))
                busy = await _latencies(discord, actions, rate, background)
            posted = posting.posts_made(discord) * rate / len(busy)
            await until(lambda: is_read(upload), 120)
            assert "words kept" in upload.result.text
    tails = percentile(busy, 0.99), percentile(quiet, 0.99)
    return [
        slow_down(f"p99, {work}", *tails, "no background work", "<= 2"),
        slow_down("  slowest answer", max(busy), DEADLINE, "Discord's deadline", "<= 0.33"),
        note(
            f"{rate:,.0f} answers a second, "
            f"{len(busy):,} in all, beside {posted:.0f} posts a second; "
            f"median {duration(median(busy))}, and {duration(median(quiet))} when quiet"
        ),
    ]


async def measure():
    return await _compare("upload and daily posts", recaps=False)


async def measure_with_recaps():
    return await _compare("upload, recaps and daily posts", recaps=True)
