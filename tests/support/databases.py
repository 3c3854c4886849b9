"""Reaching into either database from outside the bot."""

import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

from bot.db.postgres.connection import PostgresConnection
from bot.db.sqlite import backups
from bot.db.sqlite.connection import SqliteConnection
from tests.support.postgres import program


def connect(location):
    """Each statement commits by itself."""
    if isinstance(location, Path):
        return closing(sqlite3.connect(location, isolation_level=None, factory=SqliteConnection))
    return closing(PostgresConnection(location))


@contextmanager
def loosely_connected(location):
    """Rows needn't refer to anything, and nothing is kept."""
    with connect(location) as db:
        db.execute("BEGIN")
        if not isinstance(location, Path):
            db.execute("SET session_replication_role = replica")
        yield db


def query(location, sql, *values):
    with connect(location) as db:
        rows = db.execute(sql, values)
        return rows.fetchall() if rows.description else []


def contents(location):
    """Every table's rows, by its name."""
    names = "SELECT name FROM sqlite_master WHERE type = 'table'"
    if not isinstance(location, Path):
        names = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    with connect(location) as db:
        tables = db.execute(names).fetchall()
        return {name: db.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables}


def back_up(location, file):
    if isinstance(location, Path):
        backups.back_up(location, file)
    else:
        subprocess.run([program("pg_dump"), "-Fc", "-f", file, location.secret], check=True)


def restore(file, location, now, monkeypatch):
    """As the manual says to. PostgreSQL's is noticed when the bot next starts, at about `now`."""
    if isinstance(location, Path):
        backups.restore(file, location, now)
    else:
        options = ["--clean", "--if-exists", "--no-owner", "--single-transaction"]
        subprocess.run([program("pg_restore"), *options, "-d", location.secret, file], check=True)
        monkeypatch.setattr("bot.db.postgres.schema.time", lambda: now)


def environment(location):
    if isinstance(location, Path):
        return {"DOUBLETS_DATABASE": str(location)}
    return {"DOUBLETS_DATABASE_URL": location.secret}
