"""Copying a database so that the copy is sound and holds nothing that was deleted."""

import os
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

from bot.db.sqlite.connection import SqliteConnection
from bot.errors import OperatorError


def check(db: SqliteConnection, path: Path) -> None:
    if fault := _fault(db):
        raise OperatorError(f"{path} is damaged: {fault}.")


def _fault(db: SqliteConnection) -> str | None:
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        return " ".join(verdict.split())
    if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
        return f"a row of {orphan[0]} refers to nothing"
    # SQLite can't tell that the last page of a long value was wiped.
    # A backup is checked before it is migrated, so the table may have either name.
    named = "SELECT name FROM sqlite_master WHERE name = 'shelves'"
    (table,) = db.execute(named).fetchone() or ("packed_words",)
    try:
        for (words,) in db.execute(f"SELECT words FROM {table}"):
            zlib.decompress(words)
    except (zlib.error, TypeError):
        return "a word list can't be read"
    if db.execute("SELECT 1 FROM edits WHERE instr(added || blocked, char(0))").fetchone():
        return "a dictionary's edits can't be read"
    return None


def copy_database(source: Path, target: Path) -> None:
    """One instant in one file, which takes the target's place only once it is verified."""
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(source, factory=SqliteConnection)) as db:
            # Row by row: a copy of the pages would bring what is left in the free ones.
            db.execute("VACUUM INTO ?", (str(partial.absolute()),))
        with closing(sqlite3.connect(partial, factory=SqliteConnection)) as copy:
            check(copy, source)
        with partial.open("r+b") as file:
            os.fsync(file)
        partial.replace(target)
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_CONSTRAINT")):
            raise OperatorError(f"{source} is damaged: {error}.") from None
        raise
    finally:
        partial.unlink(missing_ok=True)
