"""Checks an installed `doublets` from outside the checkout. Its path is the one argument."""

import asyncio
import subprocess
import sys

from bot.app import COGS
from tests.loopback import BotProcess, Discord


async def check(doublets):
    async with Discord() as discord:
        solve = [doublets, "solve", "cold", "warm"]
        assert len(subprocess.check_output(solve, cwd=discord.directory).split()) == 5
        guild = discord.add_guild()
        async with BotProcess(discord, (doublets, "run")) as bot:
            expected = {command.name for cog in COGS for command in cog.__cog_app_commands__}
            assert {command["name"] for command in discord.commands} == expected
            await discord.moderator(guild).slash("puzzles setup", channel=guild.channel)
            board = await discord.player(guild, "ann").click(guild.channel.posts[0], "Play shift")
            assert "Par" in board.text
            assert await bot.stop() == 0
    print(f"The installed command works and the bot has all {len(expected)} commands.")


if __name__ == "__main__":
    asyncio.run(check(sys.argv[1]))
