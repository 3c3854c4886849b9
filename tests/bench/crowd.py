"""Servers full of players on the stand-in, and ways to drive them."""

import asyncio
import gc
import itertools
import time
from contextlib import contextmanager
from functools import partial

import psutil

from bot.storage.database import snapshot
from tests.loopback import BotProcess

from .history import Past, new_database, todays_answer, write_history


def add_servers(discord, count, **past):
    made = (discord.add_guild() for _ in range(count))
    return [Past(guild.id, guild.channel.id, **past) for guild in made]


def doublets(discord, servers, prepare=None):
    """The real bot, with default settings and these servers' history in its database."""
    bot = BotProcess(discord)
    with new_database(bot.database) as db:
        if prepare:
            prepare(db)
        write_history(db, servers)
    return bot


async def settled(bot):
    """Wait out the work that follows a start: the day's backup, and puzzles made ahead."""
    process = psutil.Process(bot.pid)
    while True:
        family = [process, *process.children()]
        before = sum(map(cpu_seconds, family))
        await asyncio.sleep(0.5)
        if sum(map(cpu_seconds, family)) - before < 0.02 and family[1:] == process.children():
            return


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def count(bot, query):
    with snapshot(bot.database) as db:
        return db.execute(query).fetchone()[0]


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


@contextmanager
def steady_stand_in():
    """The stand-in's own garbage collections would be counted as the bot's delays."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
