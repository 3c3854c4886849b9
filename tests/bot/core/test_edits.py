import sqlite3
from random import Random

import pytest

from bot.core.days import revisions
from bot.core.days.puzzles import StoredPuzzle
from bot.core.days.revisions import Revision
from bot.core.lists import edits
from bot.db.sqlite import migrate
from bot.db.sqlite.connection import SqliteConnection
from bot.words.edits import Edits
from tests.support.databases import loosely_connected


@pytest.fixture
def db(location):
    with loosely_connected(location) as db:
        yield db


def size(db):
    query = "SELECT pg_total_relation_size('edits')"
    if isinstance(db, SqliteConnection):
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return db.execute(query).fetchone()[0]


@pytest.mark.parametrize("undone", [0, 0.5], ids=["kept", "rolled back"])
def test_the_file_grows_with_the_change_and_chains_stay_short(db, undone):
    rng, state = Random(1), Edits(frozenset(f"old{n}" for n in range(4000)))
    edits_id = edits.store(db, state)
    before = size(db)
    for n in range(600):
        after = state.adding([f"new{n}"], set()) if n % 3 else state.blocking([f"old{n}"])
        after_id = edits.store(db, after, edits_id)
        if rng.random() >= undone:
            state, edits_id = after, after_id
    assert size(db) - before < 600 * 400
    assert edits.get(db, edits_id) == state
    assert len(edits._chain(db, edits_id)) < 500


def test_every_state_reads_back_after_others_are_dropped(db, monkeypatch):
    monkeypatch.setattr(edits, "LONGEST_CHAIN", 600)
    rng, states = Random(2), {None: Edits()}
    for _ in range(300):
        parent_id = rng.choice(list(states)[-4:])
        parent, words = states[parent_id], rng.sample("abcdefghij", 2)
        state = rng.choice([parent.blocking(words), parent.adding(words, set("abcde"))])
        assert states.setdefault(edits.store(db, state, parent_id), state) == state
    kept = rng.sample(list(states), 5)
    for edits_id in kept:
        revisions.append(db, Revision(1, edits_id=edits_id), now=0)
    edits.drop_unused(db)
    assert [edits.get(db, each) for each in kept] == [states[each] for each in kept]
    db.execute("DELETE FROM revisions")
    edits.drop_unused(db)
    assert not db.execute("SELECT * FROM edits").fetchall()


def test_a_history_in_format_1_is_understood():
    first, *later = migrate.scripts()
    db = sqlite3.connect(":memory:", factory=SqliteConnection)
    db.executescript(f"""{first};
        INSERT INTO word_lists VALUES (1, 'digest', '{{"language": "en"}}', 0);
        INSERT INTO edits VALUES (1, 'digest', 'qqq', 'card cord');
        INSERT INTO revisions VALUES
            (7, 1, 'English', NULL, NULL, '', NULL, 0, 0, NULL),
            (7, 2, 'Club', NULL, NULL, '', NULL, 0, 1, NULL),
            (7, 3, 'English', NULL, 1, '', NULL, 0, 0, NULL),
            (7, 4, 'English', NULL, NULL, 'To version 1', NULL, 0, 0, 1),
            (7, 5, 'English', NULL, 1, '', NULL, 0, 0, NULL),
            (7, 6, 'English', NULL, NULL, 'Undo', NULL, 0, 0, 1);
        INSERT INTO puzzles (guild_id, kind, game, start, par, wrap, list_id)
            VALUES (7, 'daily', 'shift', 'aaa', 1, 1, 1), (7, 'daily', 'shift', 'aaa', 1, 1, 2);
        {";".join(later)}""")
    assert edits.get(db, 1) == Edits(frozenset({"qqq"}), frozenset({"card", "cord"}))
    assert [revisions.numbered(db, 7, number).restores for number in (4, 6)] == [None, 1]
    made = [StoredPuzzle(n, 7, "daily", "shift", "aaa", None, 1, (), None, n, None) for n in (1, 2)]
    assert [revisions.name_of_list(db, puzzle) for puzzle in made] == ["English", None]
    db.close()
