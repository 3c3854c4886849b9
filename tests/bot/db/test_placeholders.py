"""A query means the same on both databases, and its values are never part of its text."""

import pytest

from bot.db.errors import DatabaseError
from bot.db.location import read_url
from tests.support import databases


@pytest.mark.parametrize(
    ("query", "values", "row"),
    [
        ("SELECT ?2, ?", (1, 2, 3), (2, 3)),
        ("SELECT ?, ?3, ?1, ?", (1, 2, 3, 4), (1, 3, 1, 4)),
        ("SELECT :a1, :a2, :Big, :a1", {"a1": 1, "a2": 2, "Big": 3}, (1, 2, 3, 1)),
        ("SELECT ? -- why? it's :x\n, ?", (1, 2), (1, 2)),
        ("SELECT /* ? :x ' */ ?, 'it''s ? :x -- 100%', ?", (1, 2), (1, "it's ? :x -- 100%", 2)),
        ('SELECT ? AS "a?:x\'", CAST(? AS TEXT)', (1, 2), (1, "2")),
        ("SELECT?", (True,), (1,)),
    ],
)
def test_placeholders_are_sqlites(location, query, values, row):
    with databases.connect(location) as db:
        assert db.execute(query, values).fetchall() == [row]


def test_what_has_no_sure_meaning_is_refused(postgres):
    with databases.connect(postgres.url("postgres")) as db:
        assert db.execute("SELECT :n::int + 1, '2'::int", {"n": 1}).fetchall() == [(2, 2)]
        for query in (
            *("SELECT ?0", "SELECT ?, :x", "SELECT $1", "SELECT @x, ?", "SELECT 1", "SELECT ?, ?"),
            *("SELECT $$?$$", "SELECT E'\\'?'", "SELECT /* /* */ ? */ 1", "SELECT `?`"),
        ):
            with pytest.raises(ValueError, match="query"):
                db.execute(query, (1,))


def test_a_failed_statement_leaves_no_name_in_the_servers_log(postgres):
    url = postgres.new_database()
    with databases.connect(url) as db:
        db.execute("CREATE ROLE plain LOGIN PASSWORD 'plain'")
        with pytest.raises(DatabaseError):
            db.execute("INSERT INTO metadata VALUES (?, ?)", ("Hatter", None))
    as_plain = read_url(f"postgresql://plain:plain@{url.place}")
    with databases.connect(as_plain) as db, pytest.raises(DatabaseError):
        db.execute("SELECT ?, 1 / ?", ("Hatter", 0))
    assert "not-null" in postgres.log and "division by zero" in postgres.log
    assert "Hatter" not in postgres.log
