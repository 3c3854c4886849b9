"""Starting and stopping."""

import signal
import sqlite3
from contextlib import closing

from tests.loopback import DROP, HANG, BotProcess, Discord, until
from tests.process.stage import staged, tweaked


async def refusal(discord, database, env=None):
    """The one line with which a bot on this database refuses to run."""
    bot = BotProcess(discord, database=database, env=env).spawn()
    try:
        assert await bot.wait() == 2
    finally:
        bot.kill()
    [line] = bot.log.splitlines()
    return line


async def test_signals_exit_cleanly_and_commands_sync_only_when_changed():
    async with staged(constants=None, env={"DOUBLETS_LOG_LEVEL": "debug"}) as stage:
        discord, bot, [server] = stage.discord, stage.bot, stage.servers
        assert await bot.stop(signal.SIGINT) == 0
        assert not bot.database.with_name(f"{bot.database.name}-wal").exists()

        post = discord.faults.once(server.posting, HANG, after=True)
        discord.clock.advance(days=1)
        await bot.start()
        await until(lambda: post.hits)
        assert await bot.stop(signal.SIGTERM) == 0
        assert discord.syncs == 1

        with closing(sqlite3.connect(bot.database)) as db, db:
            db.execute("UPDATE metadata SET value = 'an older release' WHERE name = 'commands'")
        await bot.start()
        await stage.posted(2)
        assert discord.syncs == 2 and server.numbers == [1, 2]
        assert bot.log.count("Stopped") == 2 and "Traceback" not in bot.log

        for effect in (429, DROP):
            discord.faults.once(server.posting, effect)
        ann = server.player("ann")
        board = await ann.slash("ladder", chain=stage.solution(server, 2))
        await ann.click(board, "Share")
        await until(lambda: "Postponed a share" in bot.log)
        for secret in (discord.token, *discord.interactions):
            assert secret not in bot.log


async def test_a_signal_while_logging_in_exits_cleanly():
    async with Discord() as discord:
        login = discord.faults.once("GET /gateway/bot", HANG)
        bot = BotProcess(discord).spawn()
        try:
            await until(lambda: login.hits)
            assert await bot.stop() == 0
        finally:
            bot.kill()
        assert "Traceback" not in bot.log


async def test_a_database_in_use_locked_or_from_a_newer_release_is_refused():
    async with staged(constants=None) as stage:
        discord, database, [server] = stage.discord, stage.bot.database, stage.servers
        assert "already running" in await refusal(discord, database)
        assert "No problems" in await server.status()
        stage.bot.kill()

        impatient = tweaked({"bot.db.sqlite.session.LOCK_WAIT_SECONDS": 0.1})
        with stage.database_locked():
            assert "database is locked" in await refusal(discord, database, impatient)

        with closing(sqlite3.connect(database)) as db:
            db.execute("PRAGMA user_version = 1000")
        before = database.read_bytes()
        assert "newer release" in await refusal(discord, database)
        assert database.read_bytes() == before and discord.gateway.identifies == 1


async def test_a_token_that_is_reset_while_running_ends_the_process_with_a_reason():
    async with Discord() as discord, BotProcess(discord) as bot:
        old_token, discord.token = discord.token, "another"
        discord.gateway.reconnect()
        assert await bot.wait() == 1
        assert "4004" in bot.log and "Traceback" not in bot.log and old_token not in bot.log


async def test_a_stop_does_not_wait_for_a_thread_that_never_ends():
    async with staged(constants={"bot.cli.live.LONGEST_STOP": 0.5}) as stage:
        [server] = stage.servers
        with stage.holding("workers") as reached:
            server.player("ann").slash("practice", game="ladder")
            await until(reached)
            assert await stage.bot.stop(signal.SIGTERM) == 0
        assert "Stopped without waiting" in stage.bot.log
