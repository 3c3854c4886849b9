"""Checks an installed `doublets` from outside the checkout. Its path is the one argument.

It uses each dependency at least once, so that it can also vouch for their lowest versions.
"""

import asyncio
import subprocess
import sys

import aiohttp

from bot.app import COGS
from bot.puzzles.games import GAMES
from cogs.framework.commands.subcommands import Subcommands
from tests.loopback import BotProcess, Discord, Upload, until
from tests.process.stage import MONDAY_NOON, Server, Stage
from tests.support.ports import spare_port
from tests.support.words import english

PNG = b"\x89PNG"


async def check(doublets):
    port = spare_port()
    async with Discord(now=MONDAY_NOON, answer_deadline=60) as discord:
        solve = [doublets, "solve", "cold", "warm"]
        assert len(subprocess.check_output(solve, cwd=discord.directory).split()) == 5
        server = Server(discord, "Server")
        async with BotProcess(
            discord, (doublets, "run"), env={"DOUBLETS_HEALTH_PORT": port}
        ) as bot:
            top = [cog for cog in COGS if not issubclass(cog, Subcommands)]
            expected = {command.name for cog in top for command in cog.__cog_app_commands__}
            expected |= set(GAMES)  # Their commands are made when the cog is.
            assert {command["name"] for command in discord.commands} == expected
            await play(Stage(discord, bot, [server]), server)
            await upload(server)
            async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web:
                assert "doublets_" in await (await web.get("/metrics")).text()
            assert await bot.stop() == 0
            assert "Traceback" not in bot.log
    print(f"The installed command works and the bot has all {len(expected)} commands.")


async def play(stage, server):
    await server.set_up(timezone="Europe/London")
    ann = server.player("ann")
    assert "Par" in (await ann.click(server.dailies[0], "Play shift")).text
    assert "Solved" in (await ann.slash("ladder", chain=stage.solution(server, 1))).text
    await stage.bot.stop()
    stage.discord.clock.advance(days=1)
    await stage.bot.start()
    await until(lambda: 2 in server.numbers)
    _, recap, _ = server.channel.posts
    for pictured in (recap, await ann.slash("stats")):
        assert pictured.attachments[0].data.startswith(PNG)


async def upload(server):
    words = [*sorted(english().of_length(4).accepted), "café", "élève", "déjà", "forêt", "garçon"]
    file = Upload("words.txt", "\n".join(words).encode("cp1252"))
    report = await server.moderator.slash("dictionary upload", file=file, name="A", language="en")
    await until(lambda: "words kept" in report.text)
    assert "not Unicode" in report.text, report


if __name__ == "__main__":
    asyncio.run(check(sys.argv[1]))
