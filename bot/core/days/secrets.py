"""The open puzzles that a server could spoil. The shared dailies are among them everywhere."""

from bot.core.days import puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.servers import series
from bot.db.connection import Connection
from bot.db.table import column


def open_shared(db: Connection, now: float) -> list[StoredPuzzle]:
    """The originals, which stay open whatever becomes of a following server's day."""
    return [each for one in series.all_shared(db) for each in puzzles.open_to_all(db, one, now)]


def shared_ends(db: Connection, now: float) -> set[str]:
    return {word for original in open_shared(db, now) for word in original.ends}


def within_reach(db: Connection, series_id: int, now: float) -> list[StoredPuzzle]:
    own = [] if series.is_shared(series_id) else puzzles.open_to_all(db, series_id, now)
    return own + open_shared(db, now)


def was_posted_in(db: Connection, original: StoredPuzzle, guild_id: int) -> bool:
    """Even if it has since been replaced there."""
    query = "SELECT 1 FROM puzzles WHERE original_id = ? AND series_id = ?"
    return bool(column(db, query, original.id, guild_id))
