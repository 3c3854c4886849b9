"""A series owns days and puzzles. Each server has one, and so has each language's shared daily."""

from bot.db.connection import Connection
from bot.db.table import column


def add_own(db: Connection, guild_id: int) -> None:
    """It has the server's id, so nothing needs looking up to get from one to the other."""
    db.execute("INSERT INTO series (id, guild_id) VALUES (?1, ?1)", (guild_id,))


def is_shared(series_id: int) -> bool:
    return series_id < 0


def shared(db: Connection, language: str) -> int | None:
    """None until somebody has wanted that language's daily."""
    return next(iter(column(db, "SELECT id FROM series WHERE language = ?", language)), None)


def ensure_shared(db: Connection, language: str) -> int:
    if found := shared(db, language):
        return found
    series_id = -1 - len(all_shared(db))
    db.execute("INSERT INTO series (id, language) VALUES (?, ?)", (series_id, language))
    return series_id


def language_of(db: Connection, series_id: int) -> str | None:
    query = """SELECT coalesce(series.language, guilds.language)
        FROM series LEFT JOIN guilds ON guilds.id = series.guild_id WHERE series.id = ?"""
    return next(iter(column(db, query, series_id)), None)


def all_shared(db: Connection) -> dict[int, str]:
    """Each one's language, by id."""
    return dict(db.execute("SELECT id, language FROM series WHERE id < 0 ORDER BY id DESC"))
