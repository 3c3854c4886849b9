"""Copies of the database: making, checking, rotating and restoring them."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import Refusal
from bot.storage import facts
from bot.storage.lock import sole_use
from bot.storage.migrate import copy_database, snapshot

_COMPANIONS = ("-wal", "-shm", "-journal")


def verify(path: Path) -> None:
    with snapshot(path) as db:
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Refusal(f"{path} is damaged: {' '.join(verdict.split())}.")
        if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
            raise Refusal(f"{path} is damaged: a row of {orphan[0]} refers to nothing.")


def refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Name a file in it.")


def back_up(database: Path, target: Path) -> None:
    """Safe while the bot runs. It replaces an earlier backup, and no other file."""
    if target.resolve() in _files_of(database.resolve()):
        raise Refusal(f"{target} is the database itself. Name another file.")
    refuse_folder(target)
    if target.exists() and target.stat().st_size:
        try:
            with snapshot(target):
                pass
        except Refusal:
            raise Refusal(f"{target} exists and is not a backup. Name another file.") from None
    with snapshot(database) as db:
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            copy_database(db, target)
        except (OSError, sqlite3.Error) as error:
            raise Refusal(f"Can't write the backup {target}: {error}.") from None


def dated(database: Path, folder: Path) -> list[Path]:
    """The automatic backups, oldest first."""
    found = folder.glob("*-????-??-??.db")
    return sorted(path for path in found if path.stem[:-11] == database.stem)


def rotate(database: Path, folder: Path, keep: int, now: float) -> Path | None:
    """Make the day's backup unless it exists. Older ones go only once it is known to be sound."""
    target = folder / f"{database.stem}-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db"
    if target.exists():
        return None
    back_up(database, target)
    try:
        verify(target)
    except Refusal:
        target.unlink()
        raise
    older = [path for path in dated(database, folder) if path != target]
    for path in older[: max(0, len(older) + 1 - keep)]:
        path.unlink()
    return target


def restore(source: Path, database: Path, now: float) -> Path | None:
    """Returns where the replaced database now is, if there was one."""
    database = database.resolve()
    if source.resolve() == database:
        raise Refusal(f"{source} is the database itself. Name a backup.")
    refuse_folder(database)
    with sole_use(database):
        verify(source)
        staged = database.with_name(f"{database.name}.restoring")
        try:
            with snapshot(source) as db:
                copy_database(db, staged)
            with closing(sqlite3.connect(staged)) as db, db:
                _skip_lost_ids(db, now)
                # Whoever played the open days after the backup must not lose a streak for it.
                db.execute("UPDATE days SET excused = 1 WHERE NOT wrapped_up")
                facts.remember(db, facts.RESTORED_AT, str(now))
            kept = _set_aside(database, now)
            staged.replace(database)
        except (OSError, sqlite3.Error) as error:
            raise Refusal(f"Can't restore to {database}: {error}.") from None
    return kept


def _skip_lost_ids(db: sqlite3.Connection, now: float) -> None:
    """Buttons made since the backup must find nothing, not a later puzzle with the same id."""
    for table in ("puzzles", "uploads"):
        query = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = ?"
        (last,) = db.execute(query, (table,)).fetchone()
        db.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
        db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, max(last, int(now * 1000))))


def _files_of(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in ("", *_COMPANIONS)]


def _set_aside(database: Path, now: float) -> Path | None:
    """Renamed with its log, not copied: it may be too damaged to read."""
    stamp = f"{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S-%f}"
    kept = database.with_name(f"{database.name}.replaced-{stamp}")
    for path, new_name in zip(_files_of(database), _files_of(kept), strict=True):
        if path.exists():
            path.rename(new_name)
    return kept if kept.exists() else None
