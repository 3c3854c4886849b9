"""A file that isn't the one that ran here last."""

import logging
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.db.sqlite import backups, migrate
from tests.bot.cli.test_operate import FIXTURE
from tests.support import databases
from tests.support.server import DAY, HOUR

sqlite_only = pytest.mark.sqlite_only


@pytest.fixture
def starts(monkeypatch):
    """Each time that `doublets run` would have gone on to Discord."""
    monkeypatch.setattr("bot.cli.live.run_live", (started := []).append)
    return started


@pytest.fixture
def operator(operator, starts, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "never.sent.anywhere")
    return operator


def backups_of(server):
    return {path.name: path.read_bytes() for path in server.database.parent.glob("backups/*")}


def never_played_on(path):
    path.unlink()
    migrate.migrate(path)


def lost_with_its_ledger(path):
    path.unlink()
    path.with_suffix(".ledger").unlink()


@sqlite_only
@pytest.mark.parametrize(
    "spoil",
    [
        Path.unlink,
        lost_with_its_ledger,
        never_played_on,
        lambda path: path.write_bytes(b""),
        lambda path: shutil.copy(FIXTURE, path),
    ],
    ids=["missing", "ledger too", "new", "no bytes", "another's"],
)
async def test_backups_without_their_database_stop_the_start(server, operator, starts, spoil):
    await server.member("Alice").solve("ladder")
    await server.restart(down_for=DAY)
    await server.stop()
    before = backups_of(server)
    spoil(server.database)

    refused = operator.run("run")
    assert refused.status == 2 and not starts and "start afresh" in refused.err
    doctor = operator.run("doctor")
    assert doctor.status == 1 and "doublets restore" in doctor.out
    assert backups_of(server) == before and len(before) == 2

    advised = refused.err.split("doublets restore ")[1].strip()
    assert advised.endswith("2026-01-06.db") and operator.run("restore", advised).status == 0
    assert operator.run("run").status == 0 and starts
    await server.restart()
    assert len(server.export()["results"]) == 1


@sqlite_only
async def test_a_fresh_start_never_expires_or_replaces_the_old_backups(server, operator, tmp_path):
    await server.stop()
    before = backups_of(server)
    server.database.unlink()
    (tmp_path / "backups").rename(tmp_path / "old")
    assert operator.run("run").status == 0
    await server.restart()
    [(name, theirs)] = before.items()
    (tmp_path / "backups" / name).write_bytes(theirs)
    for _ in range(9):
        await server.restart(down_for=DAY)
    assert (kept := backups_of(server)).pop(name) == theirs and len(kept) == 7
    assert "another database" in operator.run("backup", tmp_path / "backups" / name).err


@sqlite_only
async def test_only_the_owner_can_read_any_file(new_server, operator, tmp_path):
    server, umask = new_server, os.umask(0)
    try:
        await server.stop()
        shutil.rmtree(tmp_path / "backups")
        server.database.unlink()
        await server.restart()
        await server.set_up()
        assert operator.run("erase", 5).status == operator.run("backup", "safe/a.db").status == 0
        modes = {path.name: path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")}
    finally:
        os.umask(umask)
    expected = {"doublets.db", "doublets.db-wal", "doublets.db.lock", "doublets.ledger", "a.db"}
    assert expected < set(modes) and not any(modes.values()), modes


@sqlite_only
async def test_a_database_that_others_could_read_is_closed_to_them(server):
    await server.stop()
    with closing(sqlite3.connect(server.database)) as crashed:
        crashed.execute("SELECT * FROM guilds")
        for path in (files := list(server.database.parent.glob("doublets.db*"))):
            path.chmod(0o644)
        await server.restart()
        assert [path.stat().st_mode & 0o777 for path in files] == [0o600] * 3


@sqlite_only
async def test_a_backup_put_beside_a_crashed_databases_log_is_not_ruined(server, operator):
    await operator.back_up()
    await server.member("Alice").solve("ladder")
    shutil.copy("doublets.db-wal", "left-by-a-crash")
    await server.stop()
    shutil.copy("copy.db", "doublets.db")
    Path("left-by-a-crash").rename("doublets.db-wal")
    assert "doublets.db-wal belongs" in operator.run("run").err
    assert server.database.read_bytes() == Path("copy.db").read_bytes()
    Path("doublets.db-wal").unlink()
    await server.restart()
    assert len(server.dailies()) == 1


@sqlite_only
@pytest.mark.parametrize("format_", [1, 2])
@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
async def test_an_upgrade_is_no_restore_and_the_older_backups_still_expire(
    new_server, tmp_path, format_, journal
):
    server = new_server
    await server.stop()
    shutil.rmtree(tmp_path / "backups")
    (tmp_path / "doublets.ledger").unlink()
    shutil.copy(FIXTURE.with_stem(str(format_)), server.database)
    databases.query(server.database, f"PRAGMA journal_mode = {journal}")
    for day in (1, 30):
        backups.back_up(server.database, tmp_path / f"backups/doublets-2025-12-{day:02}.db")
    await server.restart()
    assert not server.query("SELECT * FROM metadata WHERE name = 'restored_at'")
    assert set(backups_of(server)) == {"doublets-2025-12-30.db", "doublets-2026-01-05.db"}


async def test_a_transferred_files_backups_go_after_a_week(
    new_server, operator, postgres, tmp_path, monkeypatch
):
    file = Path(shutil.copy(FIXTURE, "doublets.db"))
    migrate.migrate(file)
    backups.back_up(file, backup := tmp_path / "backups/doublets-2025-12-01.db")
    await new_server.wait(HOUR)
    assert backup.exists()
    monkeypatch.setenv("DOUBLETS_DATABASE_URL", postgres.new_database(with_tables=False).secret)
    assert operator.run("transfer", file).status == 0
    await new_server.wait(HOUR)
    assert file.exists() and not backup.exists()


async def test_the_log_names_the_database(server, caplog):
    with caplog.at_level(logging.INFO), caplog.at_level(logging.INFO, "bot"):
        await server.restart()
    assert f"Using the database {server.database}" in caplog.messages
    assert "correct-horse" not in caplog.text


@pytest.mark.parametrize("source", ["doublets.db", "copy.db"])
async def test_a_transferred_file_runs_only_when_taken_back(
    operator, starts, postgres, monkeypatch, source
):
    monkeypatch.delenv("DOUBLETS_DATABASE_URL")
    migrate.migrate(Path(shutil.copy(FIXTURE, "doublets.db")))
    [erased, *_] = (each["user_id"] for each in results(operator))
    assert operator.run("backup", "copy.db").status == 0
    url = postgres.new_database(with_tables=False)
    assert operator.run("erase", 5).status == 0

    monkeypatch.setenv("DOUBLETS_DATABASE_URL", url.secret)
    assert operator.run("transfer", source).status == 0
    assert "Erased" in operator.run("erase", erased).out
    monkeypatch.delenv("DOUBLETS_DATABASE_URL")

    refused = operator.run("run")
    assert refused.status == 2 and not starts
    assert f"transferred to {url}" in refused.err and "correct-horse" not in refused.err
    Path("doublets.db").rename("aside.db")
    assert "transferred" in operator.run("run").err
    shutil.copy("copy.db", "doublets.db")
    assert "transferred" in operator.run("run").err
    Path("aside.db").replace("doublets.db")

    assert operator.run("restore", refused.err.split("doublets restore ")[1].strip()).status == 0
    assert operator.run("run").status == 0 and starts
    assert erased not in {each["user_id"] for each in results(operator)}


async def test_an_older_file_that_is_taken_back_keeps_later_erasures(
    operator, postgres, monkeypatch
):
    shutil.copy(FIXTURE.with_stem("2"), "doublets.db")
    databases.query(Path("doublets.db"), "PRAGMA journal_mode = WAL")
    monkeypatch.setenv("DOUBLETS_DATABASE_URL", postgres.new_database(with_tables=False).secret)
    assert operator.run("transfer", "doublets.db").status == 0
    [erased, *_] = (each["user_id"] for each in results(operator))
    assert "Erased" in operator.run("erase", erased).out
    monkeypatch.delenv("DOUBLETS_DATABASE_URL")
    assert operator.run("restore", "doublets.db").status == 0
    assert erased not in {each["user_id"] for each in results(operator)}


def results(operator):
    return operator.run("export").json[0]["guilds"][0]["results"]
