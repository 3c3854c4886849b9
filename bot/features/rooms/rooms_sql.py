"""Solvers' rooms. A room goes by the id of its day's newest puzzle."""

from bot.db.connection import Connection
from bot.db.table import column


def thread_of(db: Connection, puzzle_id: int) -> int | None:
    query = "SELECT thread_id FROM rooms WHERE puzzle_id = ?"
    return next(iter(column(db, query, puzzle_id)), None)


def record(db: Connection, puzzle_id: int, thread_id: int) -> None:
    db.execute("INSERT INTO rooms (puzzle_id, thread_id) VALUES (?, ?)", (puzzle_id, thread_id))


def replacements(db: Connection, guild_id: int, number: int) -> int:
    query = """SELECT count(*) FROM puzzles
        WHERE series_id = ? AND mode = 'daily' AND number = ? AND replaced = 1"""
    return int(column(db, query, guild_id, number)[0])
