"""The least a discord.py bot can do for an answer: the benchmarks' peer."""

import asyncio
import os
import sys

import discord
from discord.ext import commands

from bot import interpreter


class EchoBot(commands.AutoShardedBot):
    async def setup_hook(self):
        self.tree.add_command(ladder)
        await self.tree.sync()
        collect = interpreter.keep_collections_short(self.wait_until_ready)
        self.collecting = asyncio.create_task(collect)


@discord.app_commands.command(description="Echo a chain")
async def ladder(interaction: discord.Interaction, chain: str):
    await interaction.response.send_message(chain, ephemeral=True)


if __name__ == "__main__":
    if not discord.http.Route.BASE.startswith("http://127.0.0.1:"):
        sys.exit("Start this with BotProcess(discord, ECHO_BOT).")
    interpreter.tune()
    intents = discord.Intents(guilds=True, guild_messages=True)
    bot = EchoBot(commands.when_mentioned, intents=intents, max_messages=None, help_command=None)
    bot.run(os.environ["DISCORD_TOKEN"])
