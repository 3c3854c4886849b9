"""Counted attempts. Change them only through here, so that the totals stay in step."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.core.days import puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.results import turnout
from bot.core.servers import personal, series
from bot.core.servers.bans import not_banned
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.db.table import WORDS, Table
from bot.hooks import Hook
from bot.puzzles.game import Route

ALL_TIME = "all"


@dataclass(frozen=True)
class Result:
    puzzle_id: int
    user_id: int
    series_id: int
    moves: int | None
    hints: int
    points: int
    first_at_par: bool
    route: Route
    slips: int = 0
    ace: bool = False
    played: tuple[str, ...] = ()
    """The board's words as of this finish. Kept only if there were slips."""
    began_at: float | None = None
    finished_at: float | None = None
    """When they finished or gave up. None if it isn't on record."""
    seen_answer: bool = False
    """They had been shown the answer, or had set it, so it counts only for their streak."""
    swept: bool = False
    """They went on to find every word of the sweep."""


class ResultChange(NamedTuple):
    """A result that doesn't rank, as its player had seen the answer, is given as None."""

    puzzle: StoredPuzzle
    user_id: int
    old: Result | None
    new: Result | None
    tracked: bool
    """False if the caller knows that no condition from `tracking` holds, which saves a query."""


changed = Hook[[Connection, ResultChange], None]()
"""A result on a daily, a server's or a shared one, was saved or removed."""
tracking = Hook[[str, str], str]()
"""Given SQL terms for a server and a date: the condition that a feature scores that day too."""
earned = Hook[[Connection, StoredPuzzle, int, Member | None, float], None]()
"""A user's play gave them a new result in a server. No member is given if they played elsewhere."""
voided = Hook[[Connection, StoredPuzzle, int, bool, float], None]()
"""A moderator voided a user's result (True) or lifted the void."""

_table = Table("results", Result, "puzzle_id", "user_id", route=WORDS, played=WORDS)


def get(db: Connection, puzzle_id: int, user_id: int) -> Result | None:
    return _table.get(db, puzzle_id, user_id)


def of_puzzle(db: Connection, puzzle_id: int) -> list[Result]:
    return _table.where(db, "puzzle_id = ? ORDER BY user_id", puzzle_id)


def ranks(guild: str) -> str:
    """The SQL condition for a result to rank. `guild` is the query's term for the server's id."""
    # Not shown: SQL.
    return f"results.seen_answer = 0 AND {not_banned(guild, 'results.user_id')}"


def ranked_of_puzzle(db: Connection, puzzle_id: int) -> list[Result]:
    ranking = ranks("results.series_id")
    return _table.where(db, f"puzzle_id = ? AND {ranking} ORDER BY user_id", puzzle_id)


def scores_of_puzzle(db: Connection, puzzle: StoredPuzzle) -> list[Any]:
    """Rows of user id, moves, hints, points, slips, ace and whether it ranks. Flags are 0 or 1."""
    query = f"""SELECT user_id, moves, hints, points, slips, ace,
            CASE WHEN {ranks("?2")} THEN 1 ELSE 0 END
        FROM results WHERE puzzle_id = ?1 ORDER BY user_id"""
    return db.execute(query, (puzzle.id, puzzle.series_id)).fetchall()


def exist(db: Connection, puzzle_id: int) -> bool:
    return _table.first(db, "puzzle_id = ?", puzzle_id) is not None


def save(
    db: Connection,
    puzzle: StoredPuzzle,
    result: Result,
    replaces: Result | None,
    *,
    tracked: bool = True,
) -> None:
    _table.put(db, result)
    _tally(db, puzzle, result.user_id, replaces, result, tracked)


def remove(db: Connection, puzzle: StoredPuzzle, result: Result) -> None:
    _tally(db, puzzle, result.user_id, result, None, tracked=True)
    _table.delete(db, result)


def _tally(
    db: Connection,
    puzzle: StoredPuzzle,
    user_id: int,
    old: Result | None,
    new: Result | None,
    tracked: bool,
) -> None:
    if not puzzle.mode.ranked:
        return
    old, new = (None if each and each.seen_answer else each for each in (old, new))
    signed = [(result, sign) for result, sign in ((old, -1), (new, +1)) if result]
    # Before the hook, so that every process takes the rows that they share in one order.
    for result, sign in signed:
        turnout.count(db, puzzle, result.moves, sign)
    changed(db, ResultChange(puzzle, user_id, old, new, tracked))
    if series.is_shared(puzzle.series_id):
        return
    for result, sign in signed:
        _add_to_totals(db, puzzle, result, sign)


def _add_to_totals(db: Connection, puzzle: StoredPuzzle, result: Result, sign: int) -> None:
    """A banned player's totals are kept up, and left out when they are read."""
    if not puzzle.date:
        return
    whose = (puzzle.series_id, ALL_TIME, puzzle.date[:7], result.user_id, puzzle.game)
    db.execute(
        """INSERT INTO totals
        VALUES (?1, ?2, ?4, ?5, ?6, ?7, ?8, ?9), (?1, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
        ON CONFLICT (series_id, period, user_id, game) DO UPDATE SET
            points = totals.points + excluded.points,
            played = totals.played + excluded.played,
            first_at_par = totals.first_at_par + excluded.first_at_par,
            aces = totals.aces + excluded.aces""",
        (*whose, sign * result.points, sign, sign * result.first_at_par, sign * result.ace),
    )


EXPORTED = """moves, hints, points, first_at_par, route AS trail, slips, ace, played,
    began_at, finished_at, seen_answer, swept"""

personal.declare(
    personal.Fact(
        key="results",
        order=40,
        scope=personal.Scope.SERIES,
        query=puzzles.export_query("results", EXPORTED),
        erase=(
            turnout.forget,
            f"DELETE FROM results WHERE {personal.THEIRS_IN_SERIES}",
        ),
        people="SELECT user_id FROM results",
    ),
    personal.Fact(
        key="totals",
        order=70,
        query=f"""SELECT period, game, points, played, first_at_par, aces
            FROM totals WHERE {personal.THEIRS_IN_SERIES} ORDER BY period, game""",
        erase=(f"DELETE FROM totals WHERE {personal.THEIRS_IN_SERIES}",),
    ),
)
