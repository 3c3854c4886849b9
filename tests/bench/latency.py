"""How long players wait while the bot has heavy work in the background."""

import asyncio
import time
from random import Random
from statistics import median
from string import ascii_lowercase

from tests.loopback import Discord, Upload, until
from tests.loopback.interactions import REPLY

from . import answers, crowd, posting
from .figures import duration, percentile, slow_down, time_limit
from .history import NOW

QUIET_SECONDS, BUSY_SECONDS = 8, 15
UPLOAD_BYTES = 10 * 2**20


def _largest_upload():
    rng, lengths = Random(0), (7, 8, 8, 8, 9, 10, 10, 11)
    words = (rng.choices(ascii_lowercase, k=rng.choice(lengths)) for _ in range(UPLOAD_BYTES // 10))
    text = "\r\n".join(map("".join, words)).encode()
    return Upload("big.txt", text[:UPLOAD_BYTES].rpartition(b"\r\n")[0])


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


async def _both_under_way(discord, upload):
    """Ends as soon as either does, so that no easier stretch dilutes the figure."""
    end, posts = time.monotonic() + BUSY_SECONDS, 2 * posting.SERVERS
    await until(
        lambda: (
            crowd.is_read(upload) or posting.posts_made(discord) >= posts or time.monotonic() > end
        ),
        every=0.1,
    )
    assert posting.posts_made(discord)


async def measure():
    file = _largest_upload()
    async with Discord(now=NOW, rate_limit=posting.REQUESTS_A_SECOND) as discord:
        playing = crowd.add_servers(discord, answers.SERVERS, days=30)
        due = posting.add_due_servers(discord)
        moderator = discord.moderator(discord.guilds[playing[0].id])
        actions = crowd.first_answers(discord, playing)
        async with crowd.doublets(discord, playing + due) as bot:
            await crowd.settled(bot)  # It is making the next puzzles, as their hour is near.
            load = (discord, bot, actions, crowd.is_scored, answers.IN_FLIGHT[-1])
            rate = median([(await answers.pace_of(*load)).rate for _ in range(3)]) / 4
            with crowd.steady_stand_in():
                quiet = await _latencies(discord, actions, rate, asyncio.sleep(QUIET_SECONDS))
                await crowd.reach(discord, posting.HOUR)
                upload = moderator.slash("dictionary upload", file=file, name="Big")
                busy = await _latencies(discord, actions, rate, _both_under_way(discord, upload))
            await until(lambda: crowd.is_read(upload), 120)
            assert "words kept" in upload.result.text, upload.result.text
    tails = percentile(busy, 0.99), percentile(quiet, 0.99)
    return [
        slow_down("p99 of answers during recaps, posts and an upload", *tails, "quiet", "≤ 4.4"),
        time_limit("The slowest", max(busy), 1000),
        f"{rate:,.0f} answers a second, {len(busy):,} in all; "
        f"median {duration(median(busy))}, and {duration(median(quiet))} when quiet",
    ]
