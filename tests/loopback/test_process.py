"""The process helper and its redirect."""

import signal
import sys
from datetime import UTC, datetime

import pytest

from . import CALLBACK, DROP, ECHO_BOT, BotProcess, Discord, until


@pytest.fixture
async def discord():
    async with Discord(now=datetime(2031, 1, 4, 9, tzinfo=UTC), shards=2) as discord:
        yield discord


def python(discord, code, *flags, **env):
    return BotProcess(discord, [sys.executable, *flags, "-c", code], env=env).spawn()


async def test_a_hook_kills_the_bot_and_it_starts_again(discord):
    ann, bob = (discord.player(discord.add_guild()) for _ in range(2))
    async with BotProcess(discord, ECHO_BOT) as bot:
        discord.faults.once(CALLBACK, DROP, after=True, hook=bot.kill)
        assert (await ann.slash("ladder", chain="cold")).text == "cold"
        assert await bot.wait() == -signal.SIGKILL
        await bot.start()
        assert (await bob.slash("ladder", chain="warm")).ephemeral
    assert (discord.syncs, discord.gateway.identifies) == (2, 4)


async def test_the_clock_moves_in_a_running_process(discord):
    code = """
import time
from discord.utils import utcnow
print(utcnow().date())
while utcnow().day == 4:
    time.sleep(0.01)
print(utcnow().date())
"""
    process = python(discord, code)
    try:
        await until(lambda: process.log)
        discord.clock.advance(days=2)
        await process.wait()
    finally:
        process.kill()
    assert process.log.split() == ["2031-01-04", "2031-01-06"]


async def test_a_failed_redirect_ends_the_process(discord):
    process = python(discord, "import discord; print('alive')", LOOPBACK_CLOCK=None)
    assert await process.wait() == 70
    assert "alive" not in process.log


async def test_a_process_that_skips_the_redirect_has_no_token(discord):
    process = python(discord, "import os; exit('DISCORD_TOKEN' in os.environ)", "-I")
    assert await process.wait() == 0


async def test_workers_do_not_import_discord(discord):
    process = python(discord, "import sys; exit('discord' in sys.modules)")
    assert await process.wait() == 0
