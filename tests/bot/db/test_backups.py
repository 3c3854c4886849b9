import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.db.sqlite import backups, migrate
from bot.errors import OperatorError

FIXTURE = Path(__file__).with_name("formats") / "1.sqlite"
NOON = datetime(2026, 3, 1, 12, tzinfo=UTC).timestamp()
HOUR, DAY, PAGE = 3600, 24 * 3600, 4096


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(FIXTURE, tmp_path / "doublets.db"))


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return sorted(db.iterdump())


def wipe_page(path, page):
    content = bytearray(FIXTURE.read_bytes())
    content[page * PAGE : (page + 1) * PAGE] = bytes(PAGE)
    path.write_bytes(content)


def test_whichever_page_is_wiped_the_good_copy_stays_good(database, tmp_path):
    copy = tmp_path / "copy.db"
    backups.back_up(database, copy)
    good = contents(copy)
    content = FIXTURE.read_bytes()
    pages = range(len(content) // PAGE)
    ends_of_long_values = [page for page in pages if content.startswith(bytes(4), page * PAGE)]
    for page in (*pages[::8], *ends_of_long_values):
        wipe_page(database, page)
        with suppress(OperatorError):
            backups.back_up(database, copy)
            assert contents(copy) == good, page
    assert contents(copy) == good and sorted(tmp_path.iterdir()) == [copy, database]


def test_a_damaged_database_replaces_no_earlier_copy_before_a_migration(database, tmp_path):
    earlier = Path(shutil.copy(FIXTURE, tmp_path / "doublets.db.format-1.bak"))
    wipe_page(database, 3)
    with pytest.raises(OperatorError, match="damaged"):
        migrate.migrate(database)
    assert earlier.read_bytes() == FIXTURE.read_bytes()


def test_what_the_first_release_deleted_is_in_no_copy_and_goes_with_the_upgrade(database, tmp_path):
    with closing(sqlite3.connect(database)) as db:
        db.executescript(
            """PRAGMA secure_delete = FAST;
            WITH RECURSIVE n(i) AS (VALUES (1) UNION SELECT i + 1 FROM n WHERE i < 3000)
            INSERT INTO members SELECT id, i, 'Departed', 0 FROM n, guilds;
            DELETE FROM members WHERE name = 'Departed'"""
        )
    assert b"Departed" in database.read_bytes()
    backups.rotate(database, tmp_path, 7, NOON)
    migrate.migrate(database)
    assert [b"Departed" in path.read_bytes() for path in tmp_path.iterdir()] == [False] * 3


def keep_house(database, now, keep=7):
    folder = database.parent / "backups"
    with suppress(OperatorError):
        if keep:
            backups.rotate(database, folder, keep, now)
    backups.expire(database, folder, keep, now)
    found = (path.name for path in database.parent.rglob("doublets*"))
    return {
        name for name in found if name not in ("doublets.db", "doublets.db.lock", "doublets.ledger")
    }


@pytest.mark.parametrize("keep", [0, 1, 7])
def test_no_copy_that_the_bot_made_outlives_a_week_even_after_downtime(database, keep):
    migrate.migrate(database)
    backups.restore(FIXTURE, database, NOON)
    os.utime(database.with_name("doublets.db.format-1.bak"), (NOON, NOON))
    backups.rotate(database, database.parent / "backups", 7, NOON)
    assert len(keep_house(database, NOON + HOUR, keep)) == 3
    assert sum(".db." in name for name in keep_house(database, NOON + 6 * DAY, keep)) == 2
    left = keep_house(database, NOON + 7 * DAY - HOUR, keep)
    assert left <= {"doublets-2026-03-07.db", "doublets-2026-03-08.db"}
    assert keep_house(database, NOON + 30 * DAY, keep) == (
        {"doublets-2026-03-31.db"} if keep else set()
    )


def test_a_restore_upgrades_its_copy_and_leaves_the_backup_as_it_was(database, tmp_path):
    restored, before = tmp_path / "restored.db", contents(database)
    backups.restore(database, restored, NOON)
    with migrate.as_stored(restored) as db:
        assert migrate.stored_format(db, restored) == len(migrate.scripts())
    assert contents(database) == before


def test_the_last_good_backup_stays_while_no_other_can_be_made(database):
    keep_house(database, NOON)
    keep_house(database, NOON + DAY)
    wipe_page(database, 3)
    assert keep_house(database, NOON + 30 * DAY) == {"doublets-2026-03-02.db"}


def test_a_backup_dated_by_a_clock_that_ran_ahead_still_expires(database):
    [ahead] = keep_house(database, NOON + 3650 * DAY)
    assert ahead in keep_house(database, NOON)
    assert ahead not in keep_house(database, NOON + 7 * DAY)
