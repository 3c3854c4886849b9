"""Copies of the database: making, checking, rotating and restoring them."""

import os
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from glob import escape
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from bot.db.recovery import identity, restored
from bot.db.recovery.ledger import Ledger
from bot.db.sqlite import files, traces
from bot.db.sqlite.connection import SqliteConnection
from bot.db.sqlite.copies import check, copy_database
from bot.db.sqlite.migrate import as_stored, stored_format, upgrade
from bot.db.sqlite.sole_use import in_use, sole_use
from bot.errors import OperatorError

_HOUR, _DAY = 3600, 24 * 3600
_PROMISED_DAYS = 7
_DATE_IN_NAME = re.compile(r"-(\d{4}-\d\d-\d\d(?=\.(?:\d+\.)?db)|\d{8}(?=-\d{6}))")


def verify(path: Path) -> None:
    with as_stored(path) as db:
        check(db, path)


def refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise OperatorError(f"{path} is a folder. Name a file in it.")


def back_up(database: Path, target: Path) -> None:
    """Safe while the bot runs. It replaces no file but an earlier backup of the same database."""
    if target.resolve() in files.with_companions(database.resolve()):
        raise OperatorError(f"{target} is the database itself. Name another file.")
    refuse_folder(target)
    with as_stored(database):
        pass
    _refuse_unless_replaceable(database, target)
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        copy_database(database, target)
    except (OSError, sqlite3.Error) as error:
        raise OperatorError(f"Can't write the backup {target}: {error}.") from None


def _refuse_unless_replaceable(database: Path, target: Path) -> None:
    working = OperatorError(
        f"{target} belongs to a working database, not a backup. Name another file."
    )
    owners = (target.name.removesuffix(ending) for ending in (*files.COMPANIONS, ".lock"))
    if any(name != target.name and (target.parent / name).is_file() for name in owners):
        raise working
    if not target.exists() or not target.stat().st_size:
        return
    if not (there := traces.read(target)):
        raise OperatorError(f"{target} exists and is not a backup. Name another file.")
    if not there.is_backup or in_use(target):
        raise working
    if not _own(database, [target]):
        raise OperatorError(f"{target} is a backup of another database. Name another file.")


def _own(database: Path, copies: list[Path]) -> list[Path]:
    """A copy that can't be read may be anyone's. It opens each, so look at their names first."""
    if not copies:
        return []
    own = traces.read(database) or Ledger(database, database.parent).read()
    read = ((path, traces.read(path)) for path in copies)
    return [path for path, copy in read if own and copy and own.identity.owns(copy.identity)]


def dated(database: Path, folder: Path) -> list[Path]:
    """This database's automatic backups, oldest first."""
    return _own(database, files.dated(database, folder))


def rotate(database: Path, folder: Path, keep: int, now: float, doubt: float = 0) -> Path | None:
    """Make the day's backup unless it exists. Older ones go only once it is known to be sound.

    `doubt` is the seconds by which the clock may be ahead.
    """
    today = f"{database.stem}-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}"
    found, made = files.dated(database, folder), None
    if not _own(database, [path for path in found if path.name.startswith(today)]):
        names = chain([f"{today}.db"], (f"{today}.{number}.db" for number in count(2)))
        made = next(folder / name for name in names if not (folder / name).exists())
        back_up(database, made)
    older = [path for path in found if path.name < today]
    if not doubt and len(older) >= keep:
        own = _own(database, older)
        for path in own[: max(0, len(own) + 1 - keep)]:
            path.unlink()
    return made


def expire(database: Path, folder: Path, keep: int, now: float, doubt: float = 0) -> None:
    """Delete the copies that the bot made by itself before they outlive the privacy promise."""

    def is_due(made_at: float, days: int) -> bool:
        # An hour early, as the next look is an hour away.
        return now - doubt + _HOUR >= made_at + days * _DAY

    found, days_kept = files.dated(database, folder), max(keep, _PROMISED_DAYS)
    named = (_named_at(path, now) for path in found)
    daily = _own(database, found) if any(not at or is_due(at, days_kept) for at in named) else []
    if keep and daily:
        # While no new backup can be made, the last good one is all there is to go back to.
        daily.remove(max(daily, key=lambda path: _made_at(path, now)))
    others = [
        *folder.glob(f"{escape(database.stem)}-????-??-??.*partial*"),
        *_own(database, files.beside(database, "format-*.bak")),
        *files.beside(database, "format-*.bak?*", "replaced-*", "restoring*"),
    ]
    for copies, days in ((daily, days_kept), (others, _PROMISED_DAYS)):
        for path in copies:
            if path.is_file() and is_due(_made_at(path, now), days):
                path.unlink()


def _named_at(path: Path, now: float) -> float | None:
    """The start of the day in its name, unless that is still to come."""
    for day in _DATE_IN_NAME.findall(path.name)[-1:]:
        if (named := datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()) <= now:
            return named
    return None


def _made_at(path: Path, now: float) -> float:
    if (named := _named_at(path, now)) is not None:
        return named
    if path.stat().st_mtime > now:
        os.utime(path, (now, now))  # The clock was ahead, so its days are counted from now.
    return path.stat().st_mtime


class Restored(NamedTuple):
    kept: Path | None
    """Where the replaced database now is, if there was one."""
    knew_every_opt_out: bool


def restore(source: Path, database: Path, now: float, folder: Path | None = None) -> Restored:
    """The source may be the database itself, to have it accepted after a refusal."""
    refuse_folder(database)
    real, ledger = database.resolve(), Ledger(database, folder or database.parent / "backups")
    with sole_use(real):
        verify(source)
        found = traces.find(ledger, source)
        staged = real.with_name(f"{real.name}.restoring")
        try:
            copy_database(source, staged)
            with closing(sqlite3.connect(staged, factory=SqliteConnection)) as db, db:
                db.execute("PRAGMA secure_delete = ON")
                upgrade(db, stored_format(db, source))
                own = traces.version_of(db)
                db.execute("PRAGMA journal_mode = WAL")  # No backup may overwrite it from now on.
                db.execute("PRAGMA foreign_keys = ON")
                gap, strangers = not own.lacks_no_opt_out(found.versions), found.strangers_to(own)
                identity.carry_on(db, own, found.versions, now, gap=gap, strangers=strangers)
                note_restore(db, now)
                version = identity.current(db)
            kept = _set_aside(real, now)
            staged.replace(real)
            files.make_private(real)
        except (OSError, sqlite3.Error) as error:
            raise OperatorError(f"Can't restore to {database}: {error}.") from None
        ledger.update(version)
    return Restored(kept, not gap)


def note_restore(db: SqliteConnection, now: float) -> None:
    restored.note(db, now)
    lost = restored.last_lost_id(now)
    for table in restored.numbered_in_buttons:
        query = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = ?"
        (last,) = db.execute(query, (table,)).fetchone()
        db.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
        db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, max(last, lost)))


def _set_aside(database: Path, now: float) -> Path | None:
    """Renamed with its log, not copied: it may be too damaged to read."""
    stamp = f"{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S-%f}"
    kept = database.with_name(f"{database.name}.replaced-{stamp}")
    for path, new_name in zip(
        files.with_companions(database), files.with_companions(kept), strict=True
    ):
        if path.exists():
            path.rename(new_name)
    return kept if kept.exists() else None
