import shutil
from collections import Counter
from pathlib import Path

import psycopg
import pytest

from bot.core.runtime import Runtime
from bot.core.servers import personal
from bot.db.database import Database, snapshot
from bot.db.metadata import IDENTITY, SERIAL
from bot.db.postgres import transfer
from bot.db.sqlite import migrate
from bot.db.sqlite.sole_use import sole_use
from tests.bot.cli.test_operate import FIXTURE, change, damage
from tests.support.databases import contents, query

FORMATS = sorted(FIXTURE.parent.glob("*.sqlite"))


@pytest.fixture
def file(tmp_path):
    return Path(shutil.copy(FIXTURE, tmp_path / "doublets.db"))


@pytest.fixture
def url(postgres, monkeypatch):
    url = postgres.new_database(with_tables=False)
    monkeypatch.setenv("DOUBLETS_DATABASE_URL", url.secret)
    yield url
    postgres.drop(url)


def rows(location):
    """A file that has no identity yet is given one as it is transferred."""
    own = ("sqlite_sequence", "doublets_format")
    found = {name: each for name, each in contents(location).items() if name not in own}
    found["metadata"] = [row for row in found["metadata"] if row[0] not in (IDENTITY, SERIAL)]
    return {name: Counter(each) for name, each in found.items()}


@pytest.mark.parametrize("source", FORMATS, ids=lambda path: path.stem)
def test_every_format_arrives_whole(doublets, file, url, monkeypatch, source):
    shutil.copy(source, file)
    change(file, "PRAGMA journal_mode = WAL")  # As a bot leaves it. A backup counts as restored.
    unmarked = Path(shutil.copy(file, "unmarked.db"))
    assert "verified" in doublets("transfer", file).out
    exported = doublets("export")
    monkeypatch.delenv("DOUBLETS_DATABASE_URL")
    assert exported.json[0]["guilds"] and doublets("export").out == exported.out
    migrate.migrate(unmarked)
    arrived, sent = rows(url), rows(unmarked)
    # Hidden members join the opt-outs when a database gets its identity.
    assert {kind for _, kind, *_ in arrived["opt_outs"] - sent["opt_outs"]} <= {"hide"}
    assert arrived == sent | {"opt_outs": arrived["opt_outs"] | sent["opt_outs"]}
    query(url, "DELETE FROM guilds")
    assert not query(url, "SELECT * FROM members"), "the references are back in force"


def test_a_backup_is_only_read_and_counts_as_restored(doublets, url):
    source = FIXTURE.with_stem("3")
    backup = Path(shutil.copy(source, "copy.db"))
    assert query(backup, "SELECT name FROM players WHERE in_world = 1")
    assert "verified" in doublets("transfer", backup).out
    assert backup.read_bytes() == source.read_bytes()
    assert not query(url, "SELECT name FROM players WHERE in_world = 1")


def test_the_ids_of_deleted_rows_are_not_given_again(doublets, file, url):
    change(file, "DELETE FROM deliveries; UPDATE sqlite_sequence SET seq = 5000 + length(name)")
    doublets("transfer", file)
    for table in ("deliveries", "puzzles", "uploads", "edits", "word_lists"):
        next_id = query(url, "SELECT nextval(pg_get_serial_sequence(?, 'id'))", table)
        assert next_id == [(5001 + len(table),)]


def test_a_transfer_needs_a_url(doublets, file):
    assert "DOUBLETS_DATABASE_URL is not set" in doublets("transfer", file).err


async def test_a_database_where_the_bot_only_started_counts_as_empty(doublets, file, url):
    runtime = Runtime(url, lambda: 1_800_000_000)
    await runtime.open()
    await runtime.close()
    assert query(url, "SELECT 1 FROM word_lists")
    assert doublets("transfer", file).status == 0
    migrate.migrate(file)
    assert rows(url) == rows(file)
    assert "not empty" in doublets("transfer", file).err
    query(url, "UPDATE guilds SET channel_id = NULL")
    assert "not empty" in doublets("transfer", file).err


async def test_a_bot_on_either_side_must_stop_first(doublets, file, url):
    with sole_use(file):
        assert f"running on {file}" in doublets("transfer", file).err
    await (running := Database(url)).open()
    try:
        assert f"running on {url}" in doublets("transfer", file).err
    finally:
        await running.close()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "no database at"),
        (lambda path: path.write_text("hello, this is not SQLite"), "not a database"),
        (damage, "malformed|damaged"),
        ("PRAGMA user_version = 999", "newer release"),
        ("PRAGMA application_id = 0", "not a Doublets"),
        ("DELETE FROM guilds", "refers to nothing"),
        ("UPDATE members SET name = 'A' || char(0) || 'n'", "NUL character in members.name"),
        ("UPDATE results SET points = 1.5", "not INTEGER in results.points"),
        ("UPDATE members SET name = CAST(x'ff' AS TEXT)", "UTF-8"),
        ("INSERT INTO facts VALUES (NULL, '')", "null value"),
        ("CREATE TABLE notes (body VARCHAR)", "notes"),
    ],
)
def test_a_bad_file_is_refused_and_leaves_nothing(doublets, file, url, spoil, cause):
    spoil(file) if callable(spoil) else change(file, spoil)
    outcome = doublets("transfer", file)
    assert outcome.status == 2 and any(words in outcome.err for words in cause.split("|"))
    assert not contents(url)


def test_a_copy_that_differs_is_not_kept(doublets, file, url, monkeypatch):
    change(file, "UPDATE members SET name = 'Tweedledum'")
    write_row = psycopg.Copy.write_row

    def altering(copy, row):
        write_row(copy, ["Tweedledee" if each == "Tweedledum" else each for each in row])

    monkeypatch.setattr(psycopg.Copy, "write_row", altering)
    assert "members differs" in doublets("transfer", file).err
    assert not contents(url)


@pytest.mark.parametrize("source", FORMATS[:1] + FORMATS[-1:], ids=lambda path: path.stem)
def test_a_members_own_export_is_in_one_order_on_both(url, file, source):
    shutil.copy(source, file)
    transfer.transfer(file, url)
    people = query(url, "SELECT guild_id, user_id FROM members")

    def exports(db):
        return [
            (
                personal.guilds_of(db, user_id),
                personal.records(db, guild_id, user_id, 0),
                personal.shared_records(db, user_id, 0),
            )
            for guild_id, user_id in people
        ]

    with snapshot(file) as in_file, snapshot(url) as on_server:
        in_file.execute("PRAGMA reverse_unordered_selects = ON")
        assert people and exports(in_file) == exports(on_server)
