import socket
import sqlite3
from contextlib import closing

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from tests.loopback import BotProcess, Discord, until


async def test_health_and_metrics_follow_the_bot():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with Discord() as discord:
            blocked = BotProcess(discord, env={"DOUBLETS_HEALTH_PORT": port}).spawn()
            assert await blocked.wait() == 2 and "DOUBLETS_HEALTH_PORT" in blocked.log

    async with Discord() as discord, aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web:
        guild = discord.add_guild()
        async with BotProcess(discord, env={"DOUBLETS_HEALTH_PORT": port}) as bot:
            await discord.moderator(guild).slash("puzzles setup", channel=guild.channel)
            await until(lambda: guild.channel.posts)
            health = await web.get("/health")
            assert health.status == 200 and (await health.json())["posts_overdue"] == 0

            discord.clock.advance(days=2)
            families = text_string_to_metric_families(await (await web.get("/metrics")).text())
            metrics = {sample.name: sample.value for f in families for sample in f.samples}
            assert metrics["doublets_posts_overdue"] == metrics["doublets_servers"] == 1
            assert metrics["doublets_answer_seconds_count"] == 1
            assert {"doublets_event_loop_lag_seconds", "doublets_executor_queue"} <= metrics.keys()

            with closing(sqlite3.connect(bot.database, timeout=60)) as db:
                db.execute("BEGIN IMMEDIATE")
                health = await web.get("/health")
            assert health.status == 503 and not (await health.json())["database"]
            assert (await web.get("/health")).status == 200
            assert await bot.stop() == 0
