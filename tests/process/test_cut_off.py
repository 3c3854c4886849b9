"""A process that loses PostgreSQL while others still have it, or reaches it through a pooler."""

import asyncio
import os
import subprocess

import aiohttp
import pytest

from bot.i18n import ENGLISH
from cogs.framework.replies.reply import APOLOGY
from tests.loopback import BotProcess, Discord, until
from tests.loopback.process import DOUBLETS_RUN
from tests.process.several import several
from tests.process.stage import WATCH_THE_CLOCK
from tests.support.ports import spare_port
from tests.support.relay import Relay

SHORT_LEASE = WATCH_THE_CLOCK | {
    "bot.db.postgres.writer.LEASE_SECONDS": 2,
    "bot.db.postgres.writer.SESSION": "SET idle_session_timeout = '1s'; "
    "SET idle_in_transaction_session_timeout = '1s'",
    "cogs.upkeep.health.SECONDS_TO_ANSWER": 0.5,
}


async def health(port, **wanted):
    """The status, once the report has these values."""
    async with asyncio.timeout(30):
        while True:
            async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as response:
                if wanted.items() <= (await response.json()).items():
                    return response.status
            await asyncio.sleep(0.05)


@pytest.mark.parametrize("cut", [Relay.stall, Relay.reject])
async def test_a_holder_that_is_cut_off_apologises_and_leaves_in_time(postgres, cut):
    url, port = postgres.new_database(), spare_port()
    async with several(url, 1, SHORT_LEASE) as stage:
        gateway, [server] = stage.discord.gateway, stage.servers
        await server.set_up()
        stage.bot.kill()
        with Relay(url) as relay:
            cut_off = {"DOUBLETS_DATABASE_URL": relay.url.secret, "DOUBLETS_HEALTH_PORT": port}
            holder = await stage.another(0, **cut_off).wait_until_ready()
            standby = stage.another(0)
            await until(lambda: "Waiting to take over" in standby.log)
            assert await health(port, ok=True) == 200

            cut(relay)
            asked = [server.player(f"P{n}").slash("ladder") for n in range(150)]
            assert await health(port, database=False) == 503
            await until(lambda: "Taking over" in standby.log, every=0.001)
            assert "Gave up" in holder.log
            replies = await asyncio.gather(*asked)
            assert {reply.text for reply in replies} == {APOLOGY.render(ENGLISH)}
            await standby.wait_until_ready()
            assert gateway.connections == 1
            assert await health(port, standby=True, database=False) == 503

            relay.mend()
            assert await health(port, standby=True, ok=True) == 200
            complaints = holder.log.count("can't take over")
            cut(relay)
            assert await health(port, standby=True, database=False) == 503
            assert holder.log.count("can't take over") == complaints + 1
            relay.mend()
            assert await health(port, standby=True, ok=True) == 200
            assert await standby.stop() == 0
            assert await health(port, standby=False, ok=True) == 200


def doctor(url, folder):
    env = {"PATH": os.defpath, "DISCORD_TOKEN": "unused", "DOUBLETS_DATABASE_URL": url.secret}
    env["HOME"] = str(folder)
    command = (DOUBLETS_RUN[0], "doctor")
    return subprocess.run(command, env=env, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("round_robin", [0, 1])
async def test_a_pooler_in_transaction_mode_is_named(postgres, tmp_path, round_robin):
    direct = postgres.new_database()
    with postgres.pooled(direct, "transaction", server_round_robin=round_robin) as url:
        examined = doctor(url, tmp_path)
        assert examined.returncode and "pooler in transaction mode" in examined.stdout
        async with Discord() as discord:
            bot = BotProcess(discord, database=url).spawn()
            try:
                assert await bot.wait() == 2 and "pooler in transaction mode" in bot.log
            finally:
                bot.kill()


async def test_a_pooler_in_session_mode_will_do(postgres):
    with postgres.pooled(postgres.new_database(), "session") as url:
        async with several(url, 1) as stage:
            await stage.servers[0].set_up()
            assert stage.servers[0].numbers == [1]
