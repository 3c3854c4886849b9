"""Seasons that closed before aces broke ties."""

import sqlite3
from contextlib import closing

import pytest

from bot.services.rankings import seasons
from bot.storage.sqlite.connection import SqliteConnection
from bot.storage.sqlite.migrate import scripts, upgrade
from bot.storage.tables import champions, guilds

MONTH = "2026-01"
HIDDEN, ANN, BOB, CY, DEE = range(1, 6)
# Points, first finishes at par, and aces. The first release left hidden players out.
TOTALS = {
    HIDDEN: (900, 9, 9),
    ANN: (500, 4, 1),
    BOB: (500, 4, 2),
    CY: (500, 3, 0),
    DEE: (500, 2, 2),
}


@pytest.fixture
def db():
    with closing(sqlite3.connect(":memory:", isolation_level=None, factory=SqliteConnection)) as db:
        db.executescript(scripts()[0])
        settings = "'09:00', 'UTC', 'both', 'easy', NULL, NULL, 1, NULL, NULL, NULL, 1, 0, 1, 1, 1"
        db.execute(
            f"INSERT INTO guilds VALUES (1, 1, {settings}, 0, NULL, NULL, NULL, 0, ?)", (MONTH,)
        )
        for user_id, (points, firsts, _) in TOTALS.items():
            db.execute("INSERT INTO members VALUES (1, ?, 'A', ?)", (user_id, user_id == HIDDEN))
            row = (MONTH, user_id, points, firsts)
            db.execute("INSERT INTO totals VALUES (1, ?, ?, 'ladder', ?, 9, ?)", row)
        db.executemany("INSERT INTO champions VALUES (1, ?, ?, 500)", [(MONTH, ANN), (MONTH, BOB)])
        upgrade(db, 1)
        for user_id, (*_, aces) in TOTALS.items():
            db.execute("UPDATE totals SET aces = ? WHERE user_id = ?", (aces, user_id))
        yield db


def holders_after_losing(db, user_id, points):
    db.execute("UPDATE totals SET points = points - ? WHERE user_id = ?", (points, user_id))
    return {each.user_id for each in seasons.recount(db, 1, MONTH, 0)}


def test_only_its_holders_void_moves_an_old_title_and_by_the_old_rule(db):
    assert holders_after_losing(db, HIDDEN, 100) == {ANN, BOB}
    assert holders_after_losing(db, BOB, 100) == {ANN}
    assert holders_after_losing(db, ANN, 100) == {CY}
    champions.note_presence(db, champions.unconfirmed(db, 1), False)
    assert holders_after_losing(db, CY, 0) == {DEE}


def test_an_old_title_goes_back_when_voids_are_undone(db):
    holders_after_losing(db, BOB, 100)
    assert holders_after_losing(db, ANN, 100) == {CY}
    assert holders_after_losing(db, ANN, -100) == {ANN}
    assert holders_after_losing(db, BOB, -100) == {ANN, BOB}


def test_a_void_fills_no_title_that_was_deleted(db):
    db.execute("DELETE FROM champions")
    assert holders_after_losing(db, DEE, 100) == set()


def test_a_season_that_was_reopened_closes_by_aces(db):
    champions.crown(db, 1, MONTH, [])
    guilds.note_closed_season(db, 1, None)
    seasons.close(db, 1, MONTH, 0)
    assert holders_after_losing(db, HIDDEN, 900) == {BOB, DEE}
