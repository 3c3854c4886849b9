"""Servers full of players on the stand-in, and ways to drive them."""

import asyncio
import gc
import itertools
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path

import psutil

from tests.loopback import BotProcess, Upload
from tests.support.databases import environment, query

from .history import Past, new_database, todays_answer, word_list, write_history


def add_servers(discord, count, **past):
    made = (discord.add_guild() for _ in range(count))
    return [Past(guild.id, guild.channel.id, **past) for guild in made]


def doublets(discord, servers):
    """The real bot, with default settings and these servers' history in its database."""
    bot = BotProcess(discord)
    with new_database(bot.database) as db:
        write_history(db, servers)
    return bot


def on_postgres(discord, servers, postgres):
    """The same, with a process for each shard."""
    url = postgres.new_database()
    command = Path(sys.executable).with_name("doublets"), "transfer"
    source = doublets(discord, servers)
    subprocess.run(
        [*command, source.database],
        env=os.environ | environment(url),
        cwd=source.directory,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    shards = range(discord.gateway.shards)
    return [BotProcess(discord, database=url, shard_ids=shard) for shard in shards]


def family(bot):
    process = psutil.Process(bot.pid)
    return [process, *process.children(recursive=True)]


def cpu_seconds(bot):
    """Its workers' too."""
    total = 0
    for process in family(bot):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


async def settled(bot):
    """Wait out the work that follows a start: the day's backup, and puzzles made ahead."""
    while True:
        before = cpu_seconds(bot)
        await asyncio.sleep(0.25)
        if cpu_seconds(bot) - before < 0.015:
            return


async def reach(discord, moment):
    """Move the clock to just before the newest server's post. Returns the real time when due."""
    discord.clock.set(moment - timedelta(seconds=1))
    # The scheduler's timer is in real seconds. A server's turn makes it set the timer afresh.
    for woken in {discord.gateway.shard_of(g): g for g in discord.guilds.values()}.values():
        woken.begin_outage()
        woken.end_outage()
    await asyncio.sleep(moment.timestamp() - discord.clock.time())
    return time.perf_counter()


def count_scored(bot):
    return query(bot.database, "SELECT count(*) FROM results WHERE points = 100")[0][0]


async def waited(interaction):
    """Seconds until the answer itself, not a deferral, and the answer. Pass it just sent."""
    began = time.perf_counter()
    reply = await interaction
    return time.perf_counter() - began, reply


_TO_CORRECT_A_FORM = "Edit", 1  # Any other Edit is grey.


def is_card(reply):
    """A refusal or an apology is bare text, but for a way to the panel, or is a form's warning."""
    if [each["custom_id"] for each in reply.controls] == ["panel"] and reply.content:
        return False
    if any((each.get("label"), each.get("style")) == _TO_CORRECT_A_FORM for each in reply.controls):
        return False
    return bool(reply.embeds or reply.components or reply.attachments)


def upload_of(size):
    return Upload("words.txt", "\n".join(sorted(word_list(size).accepted)).encode())


def is_read(upload):
    """The first answer only says that reading has begun, and is edited when it ends."""
    return upload.result and "Reading your list" not in upload.result.text


def first_answers(discord, servers):
    """Endless functions that each send a new player's answer at par, so each is a new result."""
    chains = [(discord.guilds[each.id], todays_answer(each, "ladder")) for each in servers]
    for guild, chain in itertools.cycle(chains):
        yield partial(discord.player(guild).slash, "ladder", chain=chain)


async def finish(discord, interaction):
    reply = await interaction
    del discord.interactions[interaction.token]
    return reply


async def flat_out(discord, actions, check, in_flight):
    """Seconds to get through the actions, with that many always waiting for the bot."""
    actions = iter(actions)

    async def keep_one_waiting():
        for action in actions:
            check(await finish(discord, action()))

    began = time.perf_counter()
    await asyncio.gather(*(keep_one_waiting() for _ in range(in_flight)))
    return time.perf_counter() - began


def is_scored(reply):
    assert "**100 points**" in reply.text, reply.text


def is_hint(reply):
    assert "💡" in reply.text, reply.text


@contextmanager
def steady_stand_in():
    """The stand-in's own garbage collections would be counted as the bot's delays."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
