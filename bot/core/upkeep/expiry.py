"""Deleting what has had its time, a little in each transaction so that players don't wait."""

from bot.core.days import puzzles
from bot.core.results import boards
from bot.core.servers import guilds
from bot.db.connection import Connection
from bot.db.table import column
from bot.hooks import Hook

ROWS_AT_ONCE = 2000

swept = Hook[[Connection, float], None]()
"""The hourly sweep. Rows that were meant to be short-lived are stale if made before this time."""


def purge_some(db: Connection, guild_id: int, removed_before: float) -> bool:
    """True while more of the server remains. Results go first, as they are nearly all of it."""
    removed_at = guilds.get(db, guild_id).removed_at
    if removed_at is None or removed_at > removed_before:
        return False
    deleted = db.execute(
        """DELETE FROM results WHERE (puzzle_id, user_id) IN
        (SELECT puzzle_id, user_id FROM results WHERE series_id = ? LIMIT ?)""",
        (guild_id, ROWS_AT_ONCE),
    ).rowcount
    if deleted == ROWS_AT_ONCE:
        return True
    db.execute("DELETE FROM opt_outs WHERE guild_id = ?", (guild_id,))
    db.execute("DELETE FROM guilds WHERE id = ?", (guild_id,))
    return False


def closed_with_boards(db: Connection, closed_before: float) -> list[int]:
    played = boards.with_participants("SELECT DISTINCT puzzle_id FROM {table}")
    query = f"""SELECT id FROM ({played}) AS played
        CROSS JOIN puzzles WHERE id = puzzle_id AND closes_at < ?"""
    return column(db, query, closed_before)


def clear_some_boards(db: Connection, puzzle_id: int) -> bool:
    """A shared daily has very many. True while more may remain."""
    query = "SELECT user_id FROM boards WHERE puzzle_id = ? ORDER BY user_id LIMIT 1 OFFSET ?"
    last = column(db, query, puzzle_id, ROWS_AT_ONCE - 1)
    boards.clear(db, puzzle_id, *last)
    return bool(last)


def unpin_some(db: Connection, closed_before: float, bundled_id: int) -> bool:
    """Expired solo puzzles are kept only against repeats, which needs no list. True if more are."""
    unpinned = db.execute(
        f"""UPDATE puzzles SET list_id = ?2, edits_id = NULL WHERE id IN (SELECT id FROM puzzles
        WHERE owner_id IS NOT NULL AND {puzzles.SOLO} AND closes_at < ?1
        AND (list_id != ?2 OR edits_id IS NOT NULL) LIMIT ?3)""",
        (closed_before, bundled_id, ROWS_AT_ONCE),
    ).rowcount
    return unpinned == ROWS_AT_ONCE
