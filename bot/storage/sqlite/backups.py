"""Copies of the database: making, checking, rotating and restoring them."""

import os
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from glob import escape
from pathlib import Path

from bot.errors import OperatorError
from bot.storage import restored
from bot.storage.sqlite.connection import SqliteConnection
from bot.storage.sqlite.copies import check, copy_database
from bot.storage.sqlite.migrate import as_stored, stored_format, upgrade
from bot.storage.sqlite.sole_use import in_use, sole_use

_COMPANIONS = ("-wal", "-shm", "-journal")
_HOUR, _DAY = 3600, 24 * 3600
_PROMISED_DAYS = 7
_DATE_IN_NAME = re.compile(r"-(\d{4}-\d\d-\d\d(?=\.db)|\d{8}(?=-\d{6}))")


def verify(path: Path) -> None:
    with as_stored(path) as db:
        check(db, path)


def refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise OperatorError(f"{path} is a folder. Name a file in it.")


def back_up(database: Path, target: Path) -> None:
    """Safe while the bot runs. It replaces an earlier backup, and no other file."""
    if target.resolve() in _files_of(database.resolve()):
        raise OperatorError(f"{target} is the database itself. Name another file.")
    refuse_folder(target)
    _refuse_unless_replaceable(target)
    with as_stored(database):
        pass
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        copy_database(database, target)
    except (OSError, sqlite3.Error) as error:
        raise OperatorError(f"Can't write the backup {target}: {error}.") from None


def _refuse_unless_replaceable(target: Path) -> None:
    working = OperatorError(
        f"{target} belongs to a working database, not a backup. Name another file."
    )
    owners = (target.name.removesuffix(ending) for ending in (*_COMPANIONS, ".lock"))
    if any(name != target.name and (target.parent / name).is_file() for name in owners):
        raise working
    if not target.exists() or not target.stat().st_size:
        return
    try:
        with as_stored(target) as db:
            (journal,) = db.execute("PRAGMA journal_mode").fetchone()
    except OperatorError:
        raise OperatorError(f"{target} exists and is not a backup. Name another file.") from None
    # A bot leaves its database in this mode for good, and no release has made a backup in it.
    if journal == "wal" or in_use(target):
        raise working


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
    older = [path for path in dated(database, folder) if path != target]
    for path in older[: max(0, len(older) + 1 - keep)]:
        path.unlink()
    return target


def expire(database: Path, folder: Path, keep: int, now: float) -> None:
    """Delete the copies that the bot made by itself before they outlive the privacy promise."""
    daily = dated(database, folder)
    if keep and daily:
        # While no new backup can be made, the last good one is all there is to go back to.
        daily.remove(max(daily, key=lambda path: _made_at(path, now)))
    others = [
        *folder.glob(f"{escape(database.stem)}-????-??-??.db.*partial*"),
        *(
            path
            for place in (database, database.resolve())
            for ending in ("format-*.bak*", "replaced-*", "restoring*")
            for path in place.parent.glob(f"{escape(place.name)}.{ending}")
        ),
    ]
    for paths, days in ((daily, max(keep, _PROMISED_DAYS)), (others, _PROMISED_DAYS)):
        for path in paths:
            # An hour early, as the next look is an hour away.
            if path.is_file() and now + _HOUR >= _made_at(path, now) + days * _DAY:
                path.unlink()


def _made_at(path: Path, now: float) -> float:
    for day in _DATE_IN_NAME.findall(path.name)[-1:]:
        if (named := datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()) <= now:
            return named
    if path.stat().st_mtime > now:
        os.utime(path, (now, now))  # The clock was ahead, so its days are counted from now.
    return path.stat().st_mtime


def restore(source: Path, database: Path, now: float) -> Path | None:
    """Returns where the replaced database now is, if there was one."""
    database = database.resolve()
    if source.resolve() == database:
        raise OperatorError(f"{source} is the database itself. Name a backup.")
    refuse_folder(database)
    with sole_use(database):
        verify(source)
        staged = database.with_name(f"{database.name}.restoring")
        try:
            copy_database(source, staged)
            with closing(sqlite3.connect(staged, factory=SqliteConnection)) as db, db:
                upgrade(db, stored_format(db, source))
                db.execute("PRAGMA journal_mode = WAL")  # No backup may overwrite it from now on.
                _skip_lost_ids(db, now)
                restored.note(db, now)
            kept = _set_aside(database, now)
            staged.replace(database)
        except (OSError, sqlite3.Error) as error:
            raise OperatorError(f"Can't restore to {database}: {error}.") from None
    return kept


def _skip_lost_ids(db: SqliteConnection, now: float) -> None:
    lost = restored.last_lost_id(now)
    for table in restored.NUMBERED_IN_BUTTONS:
        query = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = ?"
        (last,) = db.execute(query, (table,)).fetchone()
        db.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
        db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, max(last, lost)))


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
