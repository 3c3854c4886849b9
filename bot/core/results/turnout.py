"""How many have a ranked result on a daily. It is a running count, so any crowd costs the same."""

from collections import Counter
from typing import NamedTuple

from bot.core.days.puzzles import StoredPuzzle
from bot.db.connection import Connection


class Turnout(NamedTuple):
    players: int
    """Those who gave up too."""
    at_par: int


class _Change(NamedTuple):
    puzzle_id: int
    sign: int
    at_par: bool


# Banned players are counted, and taken off here, so that lifting a ban restores them.
QUERY = """SELECT coalesce(sum(players), 0) AS players, coalesce(sum(at_par), 0) AS at_par FROM (
    SELECT players, at_par FROM turnouts WHERE puzzle_id = ?1
    UNION ALL SELECT -1, CASE WHEN moves = ?3 THEN -1 ELSE 0 END FROM bans CROSS JOIN results
        WHERE guild_id = ?2 AND puzzle_id = ?1 AND results.user_id = bans.user_id
            AND seen_answer = 0) AS counts"""
"""Given a daily's id, series and par. Pass its row to `with_uncommitted`."""
# The puzzle may have been deleted later in the batch.
_ADD = """INSERT INTO turnouts SELECT id, ?2, ?3 FROM puzzles WHERE id = ?1
    ON CONFLICT (puzzle_id) DO UPDATE SET players = turnouts.players + excluded.players,
        at_par = turnouts.at_par + excluded.at_par"""


def of(db: Connection, puzzle: StoredPuzzle) -> Turnout:
    row = db.execute(QUERY, (puzzle.id, puzzle.series_id, puzzle.par)).fetchone()
    return with_uncommitted(db, puzzle, *row)


def with_uncommitted(db: Connection, puzzle: StoredPuzzle, players: int, at_par: int) -> Turnout:
    """Adds this job's own changes, which are stored only at the commit."""
    for change in db.awaiting_commit(_store):
        if change.puzzle_id == puzzle.id:
            players += change.sign
            at_par += change.sign * change.at_par
    return Turnout(int(players), int(at_par))


def count(db: Connection, puzzle: StoredPuzzle, moves: int | None, sign: int) -> None:
    """A result comes (1) or goes (-1)."""
    db.at_commit(_store, [_Change(puzzle.id, sign, moves == puzzle.par)])


def forget(db: Connection, series_id: int, user_id: int, _now: float) -> None:
    """Before a player's results are erased."""
    query = """SELECT id, moves, par FROM results CROSS JOIN puzzles WHERE id = puzzle_id
        AND results.series_id = ? AND user_id = ? AND mode = 'daily' AND seen_answer = 0"""
    found = db.execute(query, (series_id, user_id)).fetchall()
    db.at_commit(_store, [_Change(puzzle_id, -1, moves == par) for puzzle_id, moves, par in found])


def _store(db: Connection, changes: list[_Change]) -> None:
    """In order, so that two processes can't deadlock on these rows."""
    players, at_par = Counter[int](), Counter[int]()
    for change in changes:
        players[change.puzzle_id] += change.sign
        at_par[change.puzzle_id] += change.sign * change.at_par
    db.executemany(_ADD, [(each, players[each], at_par[each]) for each in sorted(players)])
