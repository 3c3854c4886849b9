import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.db.sqlite import migrate
from bot.db.sqlite.sole_use import sole_use

FIXTURE = Path(__file__).parents[1] / "db" / "formats" / "1.sqlite"


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(FIXTURE, tmp_path / "doublets.db"))


def change(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def damage(path):
    content = bytearray(path.read_bytes())
    content[8192:40960] = b"\xff" * 32768
    path.write_bytes(content)


def test_a_backup_taken_during_a_write_restores_and_keeps_what_it_replaces(doublets, database):
    with closing(sqlite3.connect(database, isolation_level=None)) as bot:
        bot.executescript("PRAGMA journal_mode = WAL; UPDATE results SET points = 77")
        before = doublets("export").json
        bot.executescript("BEGIN IMMEDIATE; DELETE FROM results")
        assert doublets("backup", "safe/copy.db").status == 0
        bot.execute("COMMIT")
    assert doublets("export").json != before
    restored = doublets("restore", "safe/copy.db")
    assert restored.status == 0 and doublets("export").json == before
    [kept] = database.parent.glob("*.replaced-*")
    assert kept.name in restored.out
    assert doublets("restore", kept).status == 0
    assert doublets("export").json[0]["guilds"][0]["results"] == []


def test_restore_replaces_a_ruined_database_and_never_reuses_a_puzzle_id(doublets, database):
    database.write_bytes(b"ruined")
    assert doublets("restore", FIXTURE).status == 0
    assert [path.read_bytes() for path in database.parent.glob("*.replaced-*")] == [b"ruined"]
    with closing(sqlite3.connect(database)) as db:
        [(last,)] = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'puzzles'")
    assert last > 10**12


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "no database at"),
        (lambda path: path.write_text("hello, this is not SQLite"), "not a database"),
        (lambda path: path.write_text(""), "empty"),
        (damage, "malformed|damaged"),
        (lambda path: change(path, "PRAGMA user_version = 999"), "newer release"),
        (lambda path: change(path, "PRAGMA application_id = 0"), "not a Doublets"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(doublets, database, spoil, cause):
    spoil(Path(shutil.copy(FIXTURE, "bad.db")))
    outcome = doublets("restore", "bad.db")
    assert outcome.status == 2 and any(words in outcome.err for words in cause.split("|"))
    assert database.read_bytes() == FIXTURE.read_bytes()


def test_restore_waits_for_the_bot_to_stop(doublets, database):
    with sole_use(database):
        assert "Stop it first" in doublets("restore", FIXTURE).err


def test_a_backup_overwrites_only_a_backup(doublets, database):
    Path("notes.txt").write_text("precious")
    assert "not a backup" in doublets("backup", "notes.txt").err
    assert Path("notes.txt").read_text() == "precious"
    assert "database itself" in doublets("backup", database).err
    assert "folder" in doublets("backup", ".").err
    assert [doublets("backup", "copy.db").status for _ in range(2)] == [0, 0]


def test_a_backup_never_overwrites_a_working_database(doublets, database):
    stopped, starting = (Path(shutil.copy(FIXTURE, name)) for name in ("a.db", "b.db"))
    migrate.migrate(stopped)
    before = stopped.read_bytes()
    with sole_use(starting):
        for name in ("a.db", "a.db-wal", "b.db", "b.db.lock"):
            assert "working database" in doublets("backup", name).err
    assert stopped.read_bytes() == before
    assert doublets("backup", shutil.copy(FIXTURE, "old-backup.db")).status == 0


def test_the_first_format_is_read_without_being_changed(doublets, database, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "token")
    exported = json.loads(FIXTURE.with_suffix(".json").read_text())
    exported["results"] = [each | {"slips": 0} for each in exported["results"]]
    assert doublets("export").json == [{"guilds": [exported], "shared": []}]
    assert doublets("doctor").status == doublets("backup", "copy.db").status == 0
    assert database.read_bytes() == FIXTURE.read_bytes()
    assert doublets("restore", "copy.db").status == 0
    assert doublets("export").json == [{"guilds": [exported], "shared": []}]


def test_doctor_passes_a_new_install_and_a_used_one(doublets, monkeypatch, tmp_path):
    monkeypatch.setenv("DISCORD_TOKEN", "a.secret.token")
    assert doublets("doctor").status == 0 and not list(tmp_path.iterdir())
    shutil.copy(FIXTURE, "doublets.db")
    outcome = doublets("doctor")
    assert outcome.status == 0 and "secret" not in outcome.out and "2 lists" in outcome.out


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (damage, "doublets restore"),
        (lambda path: change(path, "PRAGMA user_version = 999"), "Upgrade"),
        (lambda path: change(path, "UPDATE shelves SET words = x'00'"), "doublets restore"),
        (lambda path: change(path, "UPDATE guilds SET fault = 'AutoMod blocked it'"), "AutoMod"),
        (lambda path: path.with_name("backups").touch(), "DOUBLETS_BACKUP_DIR"),
        (lambda path: Path(".env").write_text("DOUBLETS_SHARDS=many"), "DOUBLETS_SHARDS"),
        (lambda path: Path(".env").write_text("DOUBLETS_SHARD_IDS=0"), "needs DOUBLETS_SHARDS"),
        (lambda path: Path(".env").unlink(), "DISCORD_TOKEN is not set"),
    ],
)
def test_doctor_names_each_fault_and_its_cure(doublets, database, spoil, advice):
    Path(".env").write_text("DISCORD_TOKEN=token")
    spoil(database)
    outcome = doublets("doctor")
    assert outcome.status == 1 and advice in outcome.out[outcome.out.index("FAIL") :]


def test_doctor_says_what_a_backup_put_in_place_will_turn_off(doublets, database):
    """In a process of its own, as this one has connected the features already."""
    assert doublets("restore", database).status == 0  # The ledger now knows it.
    assert doublets("backup", "copy.db").status == 0
    assert doublets("erase", 5).status == 0
    Path("copy.db").replace(database)
    command = (Path(sys.executable).with_name("doublets"), "doctor")
    told = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert "nobody is named in the world table or sent a DM or mentioned" in told


def test_a_folder_is_not_taken_for_the_database(doublets, tmp_path):
    (tmp_path / "doublets.db").mkdir()
    assert "is a folder" in doublets("doctor").out
    assert "is a folder" in doublets("restore", FIXTURE).err and (tmp_path / "doublets.db").is_dir()


def test_only_its_owner_can_read_a_backup(doublets, database):
    doublets("backup", "copy.db")
    assert Path("copy.db").stat().st_mode & 0o077 == 0
