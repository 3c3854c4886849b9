import json
import subprocess
import sys

from discord import Permissions

from tests.loopback import BotProcess, Discord, until


async def test_the_live_process_invites_welcomes_posts_and_exports(tmp_path):
    database = tmp_path / "doublets.db"
    discord = Discord(answer_deadline=60)
    async with discord, BotProcess(discord, database=database) as bot:
        least = Permissions(
            view_channel=True,
            send_messages=True,
            embed_links=True,
            attach_files=True,
            read_message_history=True,
            manage_messages=True,
            create_public_threads=True,
            create_private_threads=True,
            send_messages_in_threads=True,
            manage_threads=True,
        )
        assert f"permissions={least.value}" in bot.log
        guild = discord.add_guild()
        [welcome] = await until(lambda: guild.channel.posts)
        assert "Set up here" in welcome.text
        await discord.moderator(guild).slash("puzzles setup", channel=guild.channel)
        assert "Doublets #1" in guild.channel.posts[-1].text
        command = [sys.executable, "-m", "bot", "export"]
        exported = subprocess.check_output(command, env={"DOUBLETS_DATABASE": str(database)})
        [document] = json.loads(exported)["guilds"]
        assert document["id"] == str(guild.id) and len(document["puzzles"]) == 2
        assert discord.token not in bot.log


async def test_a_rejected_token_gets_one_line(tmp_path):
    async with Discord() as discord:
        bot = BotProcess(discord, database=tmp_path / "db", env={"DISCORD_TOKEN": "wrong"})
        bot.spawn()
        assert await bot.wait() == 2
        [line] = bot.log.splitlines()
        assert "rejected DISCORD_TOKEN" in line
