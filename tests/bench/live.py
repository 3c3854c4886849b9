"""What the live post costs: a mass posting while edits wait and play goes on, and an answer."""

import asyncio
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import islice

from cogs.tiles.uploader import UPLOAD_AFTER
from tests.loopback import Discord, until
from tests.process.stage import title_of

from . import crowd, posting
from .figures import Figure, slow_down
from .history import NOW

BUSY_SERVERS = 2000
PLAYING_SERVERS = 200
"""Their day doesn't end, so they play on throughout."""
ANSWERS_A_SECOND = 200
SECONDS = 60
"""Of answers, in which each post is edited once."""
_DAYS, _WARM_UP = 7, 500


def _with_posts(discord, servers):
    """Each open day gets a message to edit."""

    def posted(server):
        draft = discord.messages.draft(discord.guilds[server.id].channel, discord.user)
        return replace(server, message_id=discord.messages.publish(draft).id)

    return [posted(each) for each in servers]


def _edits(discord):
    return discord.rest.requests["edit_message"]


async def _play(discord, answers, rate, is_over):
    """At a steady rate. Returns how many answers were scored."""
    began, sent = time.perf_counter(), []
    while not is_over():
        sent.append(asyncio.create_task(crowd.finish(discord, next(answers)())))
        await asyncio.sleep(began + len(sent) / rate - time.perf_counter())
    for reply in await asyncio.gather(*sent):
        crowd.is_scored(reply)
    return len(sent)


async def while_posting():
    posts, limit = 2 * BUSY_SERVERS, posting.REQUESTS_A_SECOND
    async with Discord(now=NOW, rate_limit=limit, tiles=True) as discord:
        past = {"days": _DAYS, "players": 8, "post_hour": posting.HOUR.hour}
        due = _with_posts(discord, crowd.add_servers(discord, BUSY_SERVERS, **past))
        playing = _with_posts(discord, crowd.add_servers(discord, PLAYING_SERVERS, days=_DAYS))
        async with crowd.doublets(discord, due + playing) as bot:
            await crowd.settled(bot)
            everywhere = crowd.first_answers(discord, due + playing)
            once_each = islice(everywhere, len(due + playing))
            await crowd.flat_out(discord, once_each, crowd.is_scored, 32)
            await until(lambda: _edits(discord), timeout=120)
            began, before = await crowd.reach(discord, posting.HOUR), _edits(discord)
            answers, ended = crowd.first_answers(discord, playing), asyncio.Event()
            play = asyncio.create_task(_play(discord, answers, ANSWERS_A_SECOND / 4, ended.is_set))
            await until(lambda: posting.posts_made(discord) >= posts, timeout=600)
            seconds, during = time.perf_counter() - began, _edits(discord) - before
            ended.set()
            scored = await play
            await until(lambda: _edits(discord) > before + during, timeout=120)
    for server in due:
        _, *made = discord.guilds[server.id].channel.posts
        titles = [title_of(post).split(" · ")[0] for post in made]
        assert titles == [f"Recap of #{_DAYS}", f"Doublets #{_DAYS + 1}"], titles
    work = f"A recap and a daily in {BUSY_SERVERS:,} busy servers, with live posts"
    return [
        slow_down(work, seconds, posts / limit, "the rate limit", "≤ 1.15"),
        Figure("Requests answered 429", "", "", discord.rest.statuses[429], "≤ 0", ""),
        f"{len(due + playing) - before:,} edits were waiting, and {during} went out "
        f"among the posts; {scored:,} answers meanwhile",
    ]


async def _cost_of_an_answer(discord, bot, answers):
    before, end = crowd.cpu_seconds(bot), time.perf_counter() + SECONDS
    scored = await _play(discord, answers, ANSWERS_A_SECOND, lambda: time.perf_counter() > end)
    return (crowd.cpu_seconds(bot) - before) / scored


async def on_against_off():
    """Both bots run at once, so that they share the machine's noise."""
    async with AsyncExitStack() as stack:
        sides = []
        for live in (True, False):
            discord = await stack.enter_async_context(Discord(now=NOW, tiles=True))
            servers = crowd.add_servers(discord, PLAYING_SERVERS, days=30, live=live)
            servers = _with_posts(discord, servers)
            bot = await stack.enter_async_context(crowd.doublets(discord, servers))
            sides.append((discord, bot, crowd.first_answers(discord, servers)))
        await asyncio.sleep(UPLOAD_AFTER)
        for discord, bot, answers in sides:
            await crowd.settled(bot)
            await crowd.flat_out(discord, islice(answers, _WARM_UP), crowd.is_scored, 32)
        on, off = await asyncio.gather(*(_cost_of_an_answer(*side) for side in sides))
    edits, edits_if_off = (_edits(discord) for discord, *_ in sides)
    assert edits and not edits_if_off
    return [
        slow_down("Processor time for an answer, edits included", on, off, "`live` off", "≤ 1.1"),
        f"{edits} edits, among {ANSWERS_A_SECOND} answers a second for {SECONDS} s",
    ]
