"""Everything that a turn must know before it starts, in one query: each one costs a round trip."""

from typing import NamedTuple

from bot.storage.connection import Connection
from bot.storage.tables.puzzles import StoredPuzzle
from bot.storage.tables.seen_answers import aliases


class Footing(NamedTuple):
    is_running: bool
    """It and any original are open. For a daily, the day is posted and not wrapped up."""
    sharing: bool
    has_room: bool
    in_tournament: bool
    banned: bool
    name: str | None
    """As the server last noted it."""
    has_board: bool
    has_result: bool
    seen_answer: bool
    has_seat: bool
    has_copy: bool
    """Of their result on the original. This and its neighbours are for a following server."""
    did_another: bool
    """They have a result on another of the day's shared puzzles."""


def _running(puzzle_id: str) -> str:
    return f"""EXISTS (SELECT 1 FROM puzzles LEFT JOIN days USING (series_id, number)
        WHERE id = {puzzle_id} AND replaced = 0 AND coalesce(puzzles.closes_at > ?5, TRUE)
            AND (mode != 'daily' OR posted = 1 AND wrapped_up = 0))"""


def _query(running: str, board_id: str, following: str) -> str:
    return f"""SELECT {running}, coalesce(share, 1), coalesce(solvers_room, 0),
        EXISTS (SELECT 1 FROM tournaments WHERE guild_id = ?2 AND last >= ?4 AND first <= ?4),
        EXISTS (SELECT 1 FROM bans WHERE guild_id = ?2 AND user_id = ?3),
        (SELECT name FROM members WHERE guild_id = ?2 AND user_id = ?3),
        EXISTS (SELECT 1 FROM boards WHERE puzzle_id = {board_id} AND user_id = ?3),
        EXISTS (SELECT 1 FROM results WHERE puzzle_id = {board_id} AND user_id = ?3),
        EXISTS (SELECT 1 FROM seen_answers WHERE puzzle_id = ?1 AND who IN (?6, ?7)),
        {following}
        FROM (SELECT 1) AS always LEFT JOIN guilds ON id = ?2"""


# Not shown: SQL.
_ON_ITS_OWN = _query(_running("?1"), "?1", "FALSE, FALSE, FALSE")
_ON_A_COPY = _query(
    f"{_running('?1')} AND {_running('?8')}",
    "?8",
    """EXISTS (SELECT 1 FROM boards WHERE puzzle_id = ?1 AND user_id = ?3),
    EXISTS (SELECT 1 FROM results WHERE puzzle_id = ?1 AND user_id = ?3),
    EXISTS (SELECT 1 FROM puzzles AS other CROSS JOIN results
        WHERE other.series_id = ?2 AND mode = 'daily' AND number = ?9 AND id != ?1
            AND puzzle_id = original_id AND user_id = ?3)""",
)


def of(db: Connection, puzzle: StoredPuzzle, user_id: int, now: float) -> Footing:
    values = (puzzle.id, puzzle.series_id, user_id, puzzle.date, now, *aliases(user_id))
    if puzzle.original_id:
        more = (puzzle.original_id, puzzle.number)
        return Footing._make(db.execute(_ON_A_COPY, values + more).fetchone())
    return Footing._make(db.execute(_ON_ITS_OWN, values).fetchone())
