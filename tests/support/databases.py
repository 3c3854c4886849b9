"""Reaching into either database from outside the bot."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage.postgres.connection import PostgresConnection
from bot.storage.sqlite.connection import SqliteConnection


def connect(location):
    """Each statement commits by itself."""
    if isinstance(location, Path):
        return closing(sqlite3.connect(location, isolation_level=None, factory=SqliteConnection))
    return closing(PostgresConnection(location))


def query(location, sql, *values):
    with connect(location) as db:
        return db.execute(sql, values).fetchall()


def contents(location):
    """Every table's rows, by its name."""
    names = "SELECT name FROM sqlite_master WHERE type = 'table'"
    if not isinstance(location, Path):
        names = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    with connect(location) as db:
        tables = db.execute(names).fetchall()
        return {name: db.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables}


def environment(location):
    if isinstance(location, Path):
        return {"DOUBLETS_DATABASE": str(location)}
    return {"DOUBLETS_DATABASE_URL": location.secret}
