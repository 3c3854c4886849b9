"""Takes an installed recipe of docs/install.md to its first post.

python -m tests.process.check_recipe panel|terminal PYTHON FOLDER
"""

import asyncio
import sys
from pathlib import Path

from tests.loopback import Discord, until
from tests.process.check_installed import upload
from tests.process.host import Host
from tests.process.stage import MONDAY_NOON, Server


async def check(recipe, python, folder):
    async with Discord(now=MONDAY_NOON, answer_deadline=60) as discord:
        on_a_panel = recipe == "panel"
        if on_a_panel:
            (folder / ".env").write_text(f"DISCORD_TOKEN={discord.token}")
        async with Host(discord, folder, python, terminal=not on_a_panel) as bot:
            if not on_a_panel:
                await bot.answer(discord.token)
            await bot.wait_until_ready()
            server = Server(discord, "Server")
            [welcome] = await until(lambda: server.guild.channel.posts)
            form = await server.moderator.click(welcome, "Set up here")
            await server.moderator.fill(form, server.channel, None, "London")
            await until(lambda: server.dailies)
            assert server.numbers == [1]
            if on_a_panel:
                await upload(server)  # A worker process has to find the packages too.
            assert await bot.stop() == 0
            assert "Traceback" not in bot.log and discord.token not in bot.log
    assert (folder / "doublets-data" / "doublets.db").is_file()
    print(f"The {recipe} recipe reaches its first post.")


if __name__ == "__main__":
    asyncio.run(check(sys.argv[1], sys.argv[2], Path(sys.argv[3])))
