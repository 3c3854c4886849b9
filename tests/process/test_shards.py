"""Processes that share PostgreSQL serve their own shards, and stand in for each other."""

import asyncio
import signal

import aiohttp

from bot.i18n import ENGLISH
from cogs.framework.replies.reply import APOLOGY
from tests.loopback import BotProcess, Discord, until
from tests.process.several import several
from tests.process.stage import WATCH_THE_CLOCK
from tests.process.test_daily_dms import QUICK, received
from tests.support import databases
from tests.support.ports import spare_port
from tests.support.postgres import PASSWORD

REMOVED = "SELECT id FROM guilds WHERE removed_at IS NOT NULL"
COUNTED = "SELECT period, game, points, tiebreak, players FROM world_counts ORDER BY 1, 2, 3, 4"
RECOUNTED = """SELECT period, game, points, tiebreak, count(*) FROM world_scores
    GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4"""


async def set_up(stage):
    await asyncio.gather(*(server.set_up() for server in stage.servers))
    await stage.posted(1)


async def test_one_process_leaves_the_servers_of_another_alone(postgres):
    async with several(postgres.new_database(with_tables=False), 2) as stage:
        discord, (first, second), (up, down) = stage.discord, stage.bots, stage.servers
        await set_up(stage)
        assert discord.syncs == 1 and "Registered" in first.log
        assert not [*first.directory.glob("doublets.db*"), *first.directory.glob("backups")]

        # The second server removes the bot, and invites it back when its process is down.
        down.guild.remove_bot()
        await until(lambda: stage.rows(REMOVED))
        first.kill()
        second.kill()
        down.guild.add_bot()
        discord.clock.advance(days=31)
        port = spare_port()
        first = await stage.another(0, DOUBLETS_HEALTH_PORT=port).wait_until_ready()
        await stage.posted(2, up)
        assert stage.rows(REMOVED) == [(down.id,)] and down.numbers == [1]

        await second.start()
        await stage.posted(2)
        assert not stage.rows(REMOVED) and "Purged" not in stage.logs

        second.kill()
        discord.clock.advance(days=1)
        await stage.posted(3, up)
        assert not stage.rows(REMOVED) and down.numbers == [1, 2]
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as health:
            assert health.status == 200 and (await health.json())["posts_overdue"] == 0


async def test_a_player_in_two_processes_at_once_has_one_result(postgres):
    # No timer brings the scheduler round, so only word from the other process can wake it.
    quick_dms = {name: value for name, value in QUICK.items() if name not in WATCH_THE_CLOCK}
    async with several(postgres.new_database(), 2, quick_dms) as stage:
        discord, (here, there) = stage.discord, stage.servers
        for server in stage.servers:
            await server.moderator.slash("puzzles settings", source="shared")
        await set_up(stage)
        assert stage.rows("SELECT count(*) FROM puzzles WHERE series_id < 0") == [(2,)]

        chain, players = stage.solution(here, 1), [here.player(f"P{each}") for each in range(12)]
        twins = [there.player(user=player.user) for player in players]
        presses = [
            player.slash("ladder", chain=chain)
            for pair in zip(players, twins, strict=True)
            for player in pair * 2
        ]
        assert all("Solved" in reply.text for reply in await asyncio.gather(*presses))
        by_series = "SELECT series_id, count(*) FROM results GROUP BY 1"
        assert dict(stage.rows(by_series)) == {-1: 12, here.id: 12, there.id: 12}
        assert stage.rows("SELECT DISTINCT played FROM totals") == [(1,)]
        assert stage.rows("SELECT DISTINCT played FROM world_scores") == [(1,)]
        assert stage.rows(COUNTED) == stage.rows(RECOUNTED) != []

        role = there.guild.add_role("Puzzlers")
        with databases.connect(stage.url) as db:
            db.execute("UPDATE guilds SET reminder_role_id = ? WHERE id = ?", (role.id, there.id))
        removal = discord.faults.once(f"DELETE /guilds/{there.id}/members/*/roles/*", after=True)
        question = await players[0].slash("privacy delete", everywhere=True)
        await players[0].click(question, "Yes")
        await until(lambda: removal.hits, timeout=10)
        assert dict(stage.rows(by_series)) == {-1: 11, here.id: 11, there.id: 11}
        assert stage.rows(COUNTED) == stage.rows(RECOUNTED)

        person = players[1].at(discord.dm_channel(players[1].user))
        assert "is on" in (await person.slash("remind")).text
        discord.clock.advance(days=1)
        await until(lambda: received([person]) == [1])
        assert stage.rows("SELECT number FROM days WHERE series_id < 0 ORDER BY 1") == [(1,), (2,)]


async def test_a_waiting_process_takes_over_from_one_that_freezes_or_dies(postgres):
    session = "SET idle_session_timeout = '3s'; SET idle_in_transaction_session_timeout = '3s'"
    impatient = {"bot.db.postgres.writer.SESSION": session}
    impatient["bot.db.postgres.writer.LEASE_SECONDS"] = 3
    async with several(postgres.new_database(), 1, WATCH_THE_CLOCK | impatient) as stage:
        discord, first, [server] = stage.discord, stage.bot, stage.servers
        standby, stranger = stage.another(0), stage.another(1, DOUBLETS_SHARDS=2)
        await set_up(stage)
        await until(lambda: "holds shard 0" in standby.log)
        await until(lambda: "different DOUBLETS_SHARDS" in stranger.log)
        assert await stranger.stop() == 0 and stranger.log.endswith("Stopped\n")
        assert discord.gateway.identifies == 1

        first.signal(signal.SIGSTOP)
        discord.clock.advance(days=1)
        await standby.wait_until_ready()
        await stage.posted(2)
        first.signal(signal.SIGCONT)
        await until(lambda: "Waiting to take over" in first.log)
        assert "Gave up" in first.log and discord.gateway.connections == 1

        standby.kill()
        discord.clock.advance(days=1)
        await stage.posted(3)
        assert (
            "Solved"
            in (await server.player("ann").slash("ladder", chain=stage.solution(server, 3))).text
        )
        assert server.numbers == [1, 2, 3] and await first.stop() == 0


async def test_a_database_that_does_not_answer_gets_one_line_and_may_be_tried_again(postgres):
    async with Discord() as discord:
        bot = BotProcess(discord, database=postgres.url("missing")).spawn()
        assert await bot.wait() == 1
        [line] = bot.log.splitlines()
        assert '"missing" does not exist' in line and PASSWORD not in line


async def test_a_database_restart_gets_apologies_and_loses_nothing(postgres):
    async with several(postgres.new_database(), 1) as stage:
        discord, bot, [server] = stage.discord, stage.bot, stage.servers
        await set_up(stage)
        chain, players = stage.solution(server, 1), [server.player(f"P{n}") for n in range(40)]

        await asyncio.to_thread(postgres.drop_connections)
        assert "Solved" in (await players[0].slash("ladder", chain=chain)).text

        answers = [player.slash("ladder", chain=chain) for player in players[:30]]
        await answers[1]
        await asyncio.to_thread(postgres.stop, crash=True)
        try:
            replies = await asyncio.gather(*answers)
            for player in players[30:]:
                assert (await player.slash("ladder", chain=chain)).text == APOLOGY.render(ENGLISH)
            discord.clock.advance(days=1)
        finally:
            await asyncio.to_thread(postgres.start)
        await stage.posted(2)

        for player, reply in zip(players, replies, strict=False):
            if reply.text != APOLOGY.render(ENGLISH):
                assert "Solved" in reply.text and len(stage.results(player)) == 1
        assert server.numbers == [1, 2] and "No problems" in await server.status()
        assert bot.log.count("the database is away") == 1 and "Connected to the database" in bot.log
        assert discord.gateway.identifies == 1
