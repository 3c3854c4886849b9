"""Solvers' rooms and their guests. A room goes by the id of its day's newest puzzle."""

from bot.storage.connection import Connection
from bot.storage.table import column


def thread_of(db: Connection, puzzle_id: int) -> int | None:
    query = "SELECT thread_id FROM rooms WHERE puzzle_id = ?"
    return next(iter(column(db, query, puzzle_id)), None)


def is_taken(db: Connection, thread_id: int) -> bool:
    return bool(column(db, "SELECT 1 FROM rooms WHERE thread_id = ?", thread_id))


def record(db: Connection, puzzle_id: int, thread_id: int) -> None:
    db.execute("INSERT INTO rooms (puzzle_id, thread_id) VALUES (?, ?)", (puzzle_id, thread_id))


def replacements(db: Connection, guild_id: int, number: int) -> int:
    query = """SELECT count(*) FROM puzzles
        WHERE series_id = ? AND mode = 'daily' AND number = ? AND replaced = 1"""
    return int(column(db, query, guild_id, number)[0])


def invite(db: Connection, guild_id: int, puzzle_id: int, user_id: int) -> None:
    """Once only, so that someone who leaves the room isn't brought back."""
    db.execute(
        """INSERT INTO room_guests (guild_id, puzzle_id, user_id, waiting) VALUES (?, ?, ?, 1)
        ON CONFLICT (guild_id, puzzle_id, user_id) DO NOTHING""",
        (guild_id, puzzle_id, user_id),
    )


def waiting(db: Connection, guild_id: int, puzzle_id: int, most: int) -> list[int]:
    """Not the hidden: Discord would show their names to the room."""
    query = """SELECT user_id FROM room_guests JOIN members USING (guild_id, user_id)
        WHERE guild_id = ? AND puzzle_id = ? AND waiting = 1 AND hidden = 0
        ORDER BY user_id LIMIT ?"""
    return column(db, query, guild_id, puzzle_id, most)


def settle(db: Connection, guild_id: int, puzzle_id: int, user_id: int) -> None:
    db.execute(
        """UPDATE room_guests SET waiting = 0
        WHERE guild_id = ? AND puzzle_id = ? AND user_id = ?""",
        (guild_id, puzzle_id, user_id),
    )


def forget_guests_before(db: Connection, guild_id: int, puzzle_id: int) -> None:
    query = "DELETE FROM room_guests WHERE guild_id = ? AND puzzle_id < ?"
    db.execute(query, (guild_id, puzzle_id))
