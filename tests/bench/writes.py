"""What the commonest writes ask of PostgreSQL, and how long a day's keep other processes out."""

import asyncio
import time
from collections import Counter
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.runtime.runtime import Runtime
from bot.services.daily import days
from bot.services.play import access, playing
from bot.storage.postgres import locks
from bot.storage.postgres.connection import PostgresConnection
from bot.storage.postgres.transfer import transfer
from bot.storage.postgres.writer import Writer
from bot.storage.tables import guilds
from bot.storage.tables.members import Member
from tests.support.postgres import Postgres

from .figures import duration, note
from .history import FIRST_PLAYER, NOW, Past, new_database, todays_answer, write_history
from .world import share

SERVERS = 40
PLAYERS = 14
_DAY = 24 * 3600


@contextmanager
def _traffic():
    counts, execute = Counter(), PostgresConnection.execute

    def counted(db, *arguments):
        counts.update(statements=1)
        return execute(db, *arguments)

    with patch.object(PostgresConnection, "execute", counted):
        yield counts


@contextmanager
def _holds():
    """Of the write lock, from asking for it until the commit is on disk."""
    seconds, write = [], Writer._write

    def timed(writer, jobs, opening):
        began = time.perf_counter()
        outcomes = write(writer, jobs, opening)
        if opening == locks.ALONE:
            seconds.append(time.perf_counter() - began)
        return outcomes

    with patch.object(Writer, "_write", timed):
        yield seconds


async def _answers(runtime, work, servers, players):
    async def answer(server):
        member = Member(server.id, next(players), "Player")
        todays = access.todays(member, "ladder", runtime.now())
        position = await playing.answer(runtime, todays, todays_answer(server, "ladder"))
        assert position.result.points == 100

    await answer(servers[0])
    with _traffic() as counts:
        await asyncio.gather(*map(answer, servers))
    return note(f"{work}: {counts['statements'] / len(servers):.1f} statements")


async def _days(runtime, servers):
    with _holds() as opening:
        for server in servers:
            guild = await runtime.db.read(lambda db, id=server.id: guilds.get(db, id))
            await days.open_next_day(runtime, guild)
    with _holds() as recording:
        for server in servers:
            post = await days.daily_post(runtime, server.id, server.days + 1)
            await days.record_post(runtime, post.day, server.channel_id, 1, runtime.now())
    return [
        note(f"{work} holds the write lock for {duration(median(seconds))}")
        for work, seconds in (("opening a day", opening), ("recording its post", recording))
    ]


async def measure():
    own = [Past(number << 22, days=3, players=PLAYERS) for number in range(1, SERVERS + 1)]
    followers = [Past(each.id + (SERVERS << 22), follows=True) for each in own]
    with TemporaryDirectory() as folder, Postgres(durable=True) as postgres:
        with new_database(path := Path(folder, "doublets.db")) as db:
            write_history(db, own + followers)
            share(db, followers)
        transfer(path, url := postgres.new_database())
        runtime, players = Runtime(url, NOW.timestamp), count(FIRST_PLAYER + PLAYERS)
        await runtime.open()
        try:
            lines = [
                await _answers(runtime, "a first answer", own, players),
                await _answers(runtime, "one to the shared daily", followers, players),
            ]
            runtime.now = lambda: NOW.timestamp() + _DAY
            return [*lines, *await _days(runtime, own)]
        finally:
            await runtime.close()
