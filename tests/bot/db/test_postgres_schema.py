"""Later migrations, and going back to a dump. Players' side of that is in test_housekeeping."""

import pytest

from bot.db.database import Database, snapshot
from bot.db.postgres.transfer import transfer
from bot.db.sqlite import migrate
from bot.errors import OperatorError
from tests.bot.db.test_migrations import CURRENT, FORMATS
from tests.support.databases import back_up, connect, contents, query, restore

THIRD = """CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT NOT NULL);
    ALTER TABLE guilds ADD COLUMN visits INTEGER NOT NULL DEFAULT 0;
    UPDATE guilds SET visits = visits + 1;
    INSERT INTO notes (body) VALUES ('once');"""
RESTORED_AT = "SELECT value FROM metadata WHERE name = 'restored_at'"


@pytest.fixture
def url(postgres):
    url = postgres.new_database()
    transfer(FORMATS / f"{CURRENT}.sqlite", url)
    yield url
    postgres.drop(url)


async def start_and_stop(url):
    await (db := Database(url)).open()
    await db.close()


async def test_a_later_migration_happens_once_and_whole(url, monkeypatch):
    released, before = migrate.scripts(), contents(url)
    monkeypatch.setattr(migrate, "scripts", lambda: [*released, THIRD, "NONSENSE"])
    with pytest.raises(OperatorError, match="syntax"):
        await start_and_stop(url)
    assert contents(url) == before

    monkeypatch.setattr(migrate, "scripts", lambda: [*released, THIRD])
    with pytest.raises(OperatorError, match="older format"), snapshot(url):
        pass
    await start_and_stop(url)
    await start_and_stop(url)
    assert query(url, "SELECT * FROM notes") == [(1, "once")]
    assert query(url, "SELECT DISTINCT visits FROM guilds") == [(1,)]
    assert not query(url, RESTORED_AT)

    monkeypatch.undo()
    with pytest.raises(OperatorError, match="newer release"):
        await start_and_stop(url)


def test_a_transfer_passes_through_a_later_migration(postgres, monkeypatch):
    released, url = migrate.scripts(), postgres.new_database(with_tables=False)
    monkeypatch.setattr(migrate, "scripts", lambda: [*released, THIRD])
    transfer(FORMATS / "1.sqlite", url)
    assert query(url, "SELECT * FROM notes") == [(1, "once")]


async def test_each_restore_is_noticed_once_and_upkeep_never(url, postgres, tmp_path, monkeypatch):
    with connect(url) as db:
        db.run("VACUUM (FULL, FREEZE)")
    await start_and_stop(url)
    assert not query(url, RESTORED_AT)
    for now in (2_000_000_000, 2_000_000_500):
        back_up(url, tmp_path / "dump")
        url = postgres.new_database(with_tables=False)
        restore(tmp_path / "dump", url, now, monkeypatch)
        await start_and_stop(url)
        monkeypatch.undo()
        await start_and_stop(url)
        assert query(url, RESTORED_AT) == [(str(now),)]
        assert query(url, "SELECT DISTINCT excused FROM days WHERE wrapped_up = 0") == [(1,)]
        for table in ("puzzles", "uploads", "queued"):
            assert query(url, f"SELECT nextval('{table}_id_seq')") == [(now * 1000 + 1,)]


async def test_an_operator_can_declare_a_restore(url):
    query(url, "UPDATE doublets_format SET stamp = NULL")
    await start_and_stop(url)
    assert query(url, RESTORED_AT)


async def test_a_migrations_literals_and_comments_are_not_translated(location, monkeypatch):
    notes = """CREATE TABLE notes (-- it's a REAL table
        id INTEGER NOT NULL, "TEXT" TEXT DEFAULT 'REAL', more TEXT DEFAULT 'a ''BLOB'' -- TEXT');
        INSERT INTO notes (id) VALUES (5000000000); /* no TEXT's here */"""
    released = migrate.scripts()
    monkeypatch.setattr(migrate, "scripts", lambda: [*released, notes])
    await start_and_stop(location)
    found = query(location, 'SELECT CAST(id AS TEXT), "TEXT", more FROM notes')
    assert found == [("5000000000", "REAL", "a 'BLOB' -- TEXT")]


@pytest.mark.parametrize("column", ["id integer", "id INT", "TEXT INTEGER", "[id] INTEGER"])
async def test_a_migration_that_would_be_read_differently_is_refused(postgres, monkeypatch, column):
    released, url = migrate.scripts(), postgres.new_database()
    monkeypatch.setattr(migrate, "scripts", lambda: [*released, f"CREATE TABLE notes ({column})"])
    with pytest.raises(ValueError, match="read differently"):
        await start_and_stop(url)
    assert "notes" not in contents(url)
