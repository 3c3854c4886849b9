"""Jobs that share a commit."""

import asyncio
from functools import partial

import pytest

from bot.db import metadata
from bot.db.database import Database
from bot.db.errors import DatabaseError
from bot.db.sqlite.migrate import APPLICATION_ID
from bot.db.table import column


@pytest.fixture
async def database(location):
    await (opened := Database(location)).open()
    yield opened
    await opened.close()


def stored(db):
    names = [f"job {number}" for number in range(6)]
    return [name for name in names if metadata.recall(db, name)]


@pytest.mark.parametrize("alone", [(), (1,), (3,), range(6)])
async def test_a_job_that_fails_leaves_nothing_and_the_rest_count_once(database, alone):
    heard, applied = [], []
    database.listen(int, heard.append)

    def job(number, db):
        assert not metadata.recall(db, f"job {number}")
        metadata.remember(db, f"job {number}", "done")
        db.announce(number)
        db.at_commit(note, [number])
        return 6 // (3 - number)

    def note(_, numbers):
        applied.extend(numbers)

    writes = (database.write(partial(job, n), only=None if n in alone else n) for n in range(6))
    *before, failure, after, last = await asyncio.gather(*writes, return_exceptions=True)

    assert (*before, after, last) == (2, 3, 6, -6, -3)
    assert isinstance(failure, ZeroDivisionError)
    assert heard == applied == [0, 1, 2, 4, 5]
    assert await database.read(stored) == [f"job {number}" for number in heard]


async def test_a_job_that_finds_it_must_be_alone_is_run_again_alone(postgres):
    def job(db):
        db.be_alone()
        query = """SELECT mode FROM pg_locks WHERE pid = pg_backend_pid()
            AND locktype = 'advisory' AND objsubid = 2 AND classid = ?"""
        return column(db, query, APPLICATION_ID)

    await (database := Database(postgres.new_database())).open()
    try:
        assert await database.write(job, only=1) == ["ExclusiveLock"]
    finally:
        await database.close()


async def test_a_write_that_the_database_refuses_spoils_no_other(database):
    def job(number, db):
        db.execute(
            "INSERT INTO metadata VALUES (?, ?)", (f"job {number}", "done" if number else None)
        )

    writes = (database.write(partial(job, n), only=n) for n in (1, 0, 2))
    first, failure, last = await asyncio.gather(*writes, return_exceptions=True)

    assert (first, last) == (None, None) and isinstance(failure, DatabaseError)
    assert await database.read(stored) == ["job 1", "job 2"]


async def test_values_come_back_as_they_went(database):
    text = ["", "O'Neil", "a\\'; --", "\\x41", "$1 ? :name %s", "ёж 🪜\n"]
    values = [*text, -(2**63), 2**63 - 1, 0.1, 1e-300, float("inf"), b"\0'\xff", None]

    def job(db):
        return [column(db, "SELECT ?", value)[0] for value in values]

    assert await database.read(job) == values


async def test_more_queries_than_are_kept_prepared_all_run_in_order(database):
    def job(db):
        metadata.remember(db, "digits", "")
        for number in range(600):
            db.execute(
                f"UPDATE metadata SET value = value || '{number}' WHERE name = ?", ("digits",)
            )
        return metadata.recall(db, "digits")

    assert await database.write(job) == "".join(map(str, range(600)))
