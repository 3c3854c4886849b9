"""The ways in which a process keeps its shards, hears from others and loses its hold."""

import asyncio
import time
from contextlib import closing

import pytest

from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.db import metadata
from bot.db.database import Database
from bot.db.errors import OutageError
from bot.db.events import Reconnected, ServerEvent, ShardsLost
from bot.db.postgres import locks, writer
from bot.db.postgres.connection import PostgresConnection
from bot.db.shards import DIRECT_MESSAGES, Shards
from tests.loopback import until
from tests.support.relay import Relay

FIRST, SECOND = Shards(2, (0,)), Shards(2, (1,))


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
async def opened(url, monkeypatch):
    """Opens a database, whose `heard` lists its events."""
    monkeypatch.setattr(writer, "LOOK_EVERY", 0.02)
    made = []

    async def open_one(shards, url=url):
        made.append(database := Database(url, shards))
        database.heard = []
        for kind in (ServerEvent, Reconnected, ShardsLost):
            database.listen(kind, database.heard.append)
        await database.open()
        return database

    yield open_one
    for database in made:
        await database.close()


def has_heard(database, kind):
    return until(lambda: any(isinstance(each, kind) for each in database.heard), timeout=20)


async def test_only_committed_events_reach_their_process_even_after_a_drop(postgres, opened):
    first, second = await opened(FIRST), await opened(SECOND)
    postgres.drop_connections()
    await has_heard(first, Reconnected)

    def fail(db):
        db.announce(ServerEvent(2 << 22))
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await second.write(fail)
    for guild_id in (1 << 22, DIRECT_MESSAGES):
        await second.write(lambda db, guild_id=guild_id: db.announce(ServerEvent(guild_id)))
    await has_heard(first, ServerEvent)
    assert first.heard[1:] == [ServerEvent(DIRECT_MESSAGES)]


async def test_a_connection_that_drops_in_a_job_stores_none_of_it(postgres, opened):
    database = await opened(FIRST)

    def interrupted(db):
        metadata.remember(db, "half", "done")
        postgres.drop_connections()

    with pytest.raises(OutageError):
        await database.write(interrupted)
    assert await database.write(lambda db: metadata.recall(db, "half")) is None


async def test_a_long_write_is_no_reason_to_give_up(opened, monkeypatch):
    monkeypatch.setattr(writer, "LEASE_SECONDS", 1.5)
    database = await opened(FIRST)
    await database.write(lambda db: db.execute("SELECT pg_sleep(2)"))
    assert not database.heard


async def test_a_process_that_is_cut_off_gives_up_and_writes_no_more(url, opened, monkeypatch):
    monkeypatch.setattr(writer, "LEASE_SECONDS", 0.5)
    with Relay(url) as relay:
        database = await opened(FIRST, relay.url)
        relay.reject()
        await has_heard(database, ShardsLost)
        relay.mend()
        with pytest.raises(OutageError, match="no longer holds"):
            await database.write(lambda db: None)


async def test_a_hung_event_loop_loses_its_shards(url, opened, monkeypatch):
    monkeypatch.setattr(writer, "SESSION", "SET idle_session_timeout = '300ms'")
    database = await opened(FIRST)
    with closing(PostgresConnection(url)) as other:
        for _ in range(200):
            if not locks.take(other, url, FIRST):
                break
            time.sleep(0.05)
        await has_heard(database, ShardsLost)


@pytest.mark.parametrize("shards", [FIRST, SECOND], ids=["standby", "neighbour"])
async def test_a_holder_that_freezes_in_the_middle_of_a_message_is_ended(
    url, opened, monkeypatch, shards
):
    sooner = writer.END_STALLED_SESSIONS.replace(f"{writer.SILENCE_SECONDS}s", "100ms")
    monkeypatch.setattr(writer, "END_STALLED_SESSIONS", sooner)
    monkeypatch.setattr(writer, "LEASE_SECONDS", 2)
    with closing(PostgresConnection(url, f"doublets {'0' * 16}")) as frozen:
        assert not locks.take(frozen, url, FIRST)
        frozen.run(locks.ALONE)
        wire = frozen.driver.pgconn
        wire.enter_pipeline_mode()
        wire.send_query_params(b"SELECT 1", None)
        wire.send_flush_request()
        wire.flush()
        async with asyncio.timeout(20):
            other = await opened(shards)
            assert await other.write(lambda db: "written") == "written"


async def test_languages_are_read_again_after_a_drop(postgres, url, monkeypatch):
    monkeypatch.setattr(writer, "LOOK_EVERY", 0.02)
    runtime = Runtime(url, time.time)
    await runtime.open()
    try:
        with closing(PostgresConnection(url)) as standby:
            guilds.change_settings(standby, 1, guilds.Guild.language.to("es"))
        postgres.drop_connections()
        await until(lambda: runtime.server_languages == {1: "es"}, timeout=20)
        await until(lambda: "es" in runtime.lexicons._bundled_ids, timeout=20)
    finally:
        await runtime.close()
