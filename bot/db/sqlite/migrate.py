"""Numbered migrations. The file's `user_version` is its format."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from graphlib import TopologicalSorter
from importlib.resources import files
from pathlib import Path

from bot.db.location import Location
from bot.db.sqlite.connection import SqliteConnection
from bot.db.sqlite.copies import copy_database
from bot.db.table import column
from bot.errors import OperatorError

APPLICATION_ID = 0x44424C54  # "DBLT"


@cache
def scripts() -> tuple[str, ...]:
    found = (files("bot.db") / "migrations").iterdir()
    ordered = sorted((file for file in found if file.name.endswith(".sql")), key=lambda f: f.name)
    return tuple(file.read_text("utf-8") for file in ordered)


def stored_format(db: SqliteConnection, path: Path) -> int:
    """0 for an empty file. Refuses one that this release must not touch."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise OperatorError(f"{path} is not a Doublets database. Choose another file.")
    refuse_newer(version, path)
    return int(version)


def refuse_newer(version: int, location: Location) -> None:
    if version > (known := len(scripts())):
        raise OperatorError(
            f"{location} is from a newer release (format {version}; this one knows {known}). "
            "Upgrade Doublets, or restore an older backup."
        )


def tables(db: SqliteConnection) -> list[str]:
    """Each comes after those that it refers to."""
    names = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    others = 'SELECT "table" FROM pragma_foreign_key_list(?1) WHERE "table" != ?1'
    needs = {name: column(db, others, name) for name in column(db, names)}
    return list(TopologicalSorter(needs).static_order())


def migrate(path: Path) -> None:
    bring_up_to_date(path)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = WAL")


def bring_up_to_date(path: Path) -> None:
    with closing(sqlite3.connect(path, isolation_level=None, factory=SqliteConnection)) as db:
        version = stored_format(db, path)
        if version == len(scripts()):
            return
        db.execute("PRAGMA secure_delete = ON")
        if version:
            copy_database(path, path.with_name(f"{path.name}.format-{version}.bak"))
            db.execute("VACUUM")  # Free pages may still hold deleted rows.
        upgrade(db, version)


def upgrade(db: SqliteConnection, version: int) -> None:
    """One transaction for all the steps: closing after a failure rolls it back."""
    steps = scripts()
    db.executescript(
        f"BEGIN IMMEDIATE; {';'.join(steps[version:])}; PRAGMA application_id = {APPLICATION_ID};"
        f"PRAGMA user_version = {len(steps)}; COMMIT;"
    )


@contextmanager
def as_stored(path: Path) -> Iterator[SqliteConnection]:
    """A read-only view of one instant, in whichever format the file has."""
    if not path.is_file():
        raise OperatorError(f"There is no database at {path}.")
    try:
        with closing(sqlite3.connect(path, isolation_level=None, factory=SqliteConnection)) as db:
            db.executescript("PRAGMA query_only = ON; BEGIN")
            if not stored_format(db, path):
                raise OperatorError(f"{path} is empty: it holds no Doublets data.")
            yield db
    except sqlite3.Error as error:
        raise OperatorError(f"Can't use the database {path}: {error}.") from error


@contextmanager
def snapshot(path: Path) -> Iterator[SqliteConnection]:
    """The same in the current format. An older file is read through a temporary upgraded copy."""
    with as_stored(path) as db:
        if (version := stored_format(db, path)) == len(scripts()):
            yield db
            return
        with closing(
            sqlite3.connect("", isolation_level=None, factory=SqliteConnection)
        ) as upgraded:
            db.backup(upgraded)
            upgrade(upgraded, version)
            yield upgraded
