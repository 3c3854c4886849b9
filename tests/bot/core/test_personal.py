"""The declared personal facts."""

import re
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from threading import Event

import pytest

from bot import hooks
from bot.core.servers import opt_outs, personal, series
from bot.db.sqlite import backups, migrate
from bot.db.sqlite.connection import SqliteConnection
from tests.bot.db.test_migrations import CURRENT, FORMATS

# A star stands for a whole table that holds nobody's id.
IMPERSONAL = {
    **dict.fromkeys(("metadata", "guilds", "days", "sqlite_sequence"), "*"),
    **dict.fromkeys(("word_lists", "packed_words", "edits", "uploads", "rejected_words"), "*"),
    **dict.fromkeys(("tournaments", "teams", "tournament_posts", "rooms"), "*"),
    **dict.fromkeys(("series", "world_counts", "turnouts", "class_ratings"), "*"),
    "opt_outs": "*",  # The privacy service exports these itself.
    "puzzles": "par options strict spent list_id edits_id title original_id unusual_par",
    "queued": """id start goal word par difficulty title preview_id missed_on cause list_name added
        theme""",
    "seen_answers": "words",
    "live_posts": "*",
    "matches": "message_id fair minutes",
    "revisions": "list_id edits_id deleted restores options former_list_id after_puzzle",
    "deliveries": "id failures attempted_at attempted_in",
}
KEYS = """profile name_first_seen taking_part results voided_results unfinished totals boards
    coop_moves puzzles_started streak_credits voided_credits puzzles_queued answers_seen
    tournament_days seasons_won champion_roles appeals dictionary_changes waiting_deliveries
    ban_kept_after_deleting limits_kept_after_deleting shared world_profile languages daily_dm"""


@pytest.fixture
def db(tmp_path):
    migrate.migrate(tmp_path / "new.db")
    with closing(sqlite3.connect(tmp_path / "new.db", factory=SqliteConnection)) as db:
        yield db


@cache
def is_written(table):
    """A feature that has been removed leaves its tables, which nothing writes any more."""
    writes = re.compile(rf'(INTO\s+|Table\(\s*"){table}\b')
    files = Path(hooks.__file__).parent.rglob("*.py")
    return any(writes.search(file.read_text(encoding="utf-8")) for file in files)


def test_every_column_is_exported_or_declared_impersonal(tmp_path):
    migrate.migrate(tmp_path / "new.db")
    exported = set()

    def note(action, table, column, *_):
        if action == sqlite3.SQLITE_READ:
            exported.add((table, column))
        return sqlite3.SQLITE_OK

    with closing(sqlite3.connect(tmp_path / "new.db")) as db:
        columns = db.execute(
            """SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
            WHERE t.type = 'table'"""
        ).fetchall()
        db.set_authorizer(note)
        personal.records(db, 1, 2, now=0)
        series.ensure_shared(db, "en")
        personal.shared_records(db, 2, now=0)
    for table, column in set(columns) - exported:
        if not is_written(table):
            continue
        assert {"*", column} & set(IMPERSONAL.get(table, "").split()), f"{table}.{column}"
        assert column not in ("user_id", "owner_id", "setter_id"), f"{table}.{column}"


def test_the_exports_keys_keep_their_order(db):
    keys = [*personal.records(db, 1, 2, 0), *personal.shared_records(db, 2, 0)]
    known = KEYS.split()
    assert [key for key in keys if key in known] == [key for key in known if key in keys]
    assert keys[0] == "profile"


def test_nothing_is_exported_erased_or_restored_without_the_features(db, tmp_path, monkeypatch):
    monkeypatch.setattr(hooks, "connected", Event())
    for attempt in (
        lambda: personal.records(db, 1, 2, 0),
        lambda: opt_outs.erase_everywhere(db, [1], 2, 0),
        lambda: backups.restore(FORMATS / f"{CURRENT}.sqlite", tmp_path / "restored.db", 0),
    ):
        with pytest.raises(RuntimeError, match="connect_features"):
            attempt()
    assert not (tmp_path / "restored.db").exists()


def test_an_opt_out_that_no_restore_could_carry_out_is_refused(db):
    with pytest.raises(LookupError, match="stop_post"):
        opt_outs.note(db, 2, "stop_post")
