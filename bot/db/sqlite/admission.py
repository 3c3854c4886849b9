"""Whether the file at the database's path is the one that ran there last."""

import logging
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from shlex import quote

from bot.db import metadata
from bot.db.recovery import identity, restored
from bot.db.recovery.identity import Identity, Version
from bot.db.recovery.ledger import Ledger
from bot.db.sqlite import backups, files, migrate, traces
from bot.db.sqlite.connection import SqliteConnection
from bot.db.sqlite.traces import Traces
from bot.errors import OperatorError

log = logging.getLogger(__name__)


def check(ledger: Ledger) -> bool:
    """Refuses a file that must not run. True if it is a stale copy. It changes nothing."""
    own, found = _examine(ledger)
    return own.is_stale(found.versions)


def admit(ledger: Ledger, now: float) -> None:
    """Before the bot opens it."""
    database = ledger.database
    own, found = _examine(ledger)
    stale, strangers = own.is_stale(found.versions), found.strangers_to(own)
    try:
        files.make_private(database)
        migrate.bring_up_to_date(database)
        with closing(sqlite3.connect(database, factory=SqliteConnection)) as db:
            db.executescript("PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON")
            with db:
                identity.carry_on(db, own, found.versions, now, gap=stale, strangers=strangers)
                if stale:
                    log.warning("%s %s", database, restored.notice())
                    backups.note_restore(db, now)
            db.execute("PRAGMA journal_mode = WAL")  # Last, as it no longer looks like a backup.
            ledger.update(identity.current(db))
    except (OSError, sqlite3.Error) as error:
        raise OperatorError(f"Can't open the database {database}: {error}.") from error


def _examine(ledger: Ledger) -> tuple[Version, Traces]:
    database = ledger.database
    backups.refuse_folder(database)
    try:
        own, found = _read(database), traces.find(ledger)
    except (OSError, sqlite3.Error) as error:
        raise OperatorError(f"Can't open the database {database}: {error}.") from None
    _refuse_transferred(ledger, own, found)
    if not own.kin(found.versions) and (theirs := _orphaned_backups(ledger, own, found)):
        # Not shown: it is for the operator.
        state = "is empty" if database.exists() else "is missing"
        if not own.identity.is_blank:
            # Not shown: it is for the operator.
            state = "is not the database that was backed up here"
        places = ", ".join(sorted({str(path.parent) for path in theirs}))
        latest = next((path for path in reversed(theirs) if found.backups[path]), theirs[-1])
        raise OperatorError(
            f"{database} {state}, but there are backups in {places}. To start afresh"
            f"{'' if own.identity.is_blank else ' with this file'}, move the backups elsewhere, "
            "or set DOUBLETS_BACKUP_DIR to another folder. "
            f"To go back to the latest, run: doublets restore {quote(str(latest))}"
        )
    return own, found


def _orphaned_backups(ledger: Ledger, own: Version, found: Traces) -> list[Path]:
    """Those of a database that should be here. Other bots may back up to the same folder."""
    ran_here = ledger.own()
    if ledger.backs_up_elsewhere and not ran_here and not own.identity.is_blank:
        return []
    elsewhere = (traces.read(Path(each.place)) for each in ledger.others())
    neighbours = [each for each in elsewhere if each and not each.kin(ran_here)]
    return [
        path
        for path, backup in found.backups.items()
        if _is_anothers(backup, own) and not (backup and backup.kin(neighbours))
    ]


def _is_anothers(backup: Version | None, own: Version) -> bool:
    """A first start, with nothing played, doesn't keep out the real database when it comes."""
    if own.identity.is_blank:
        return not backup or not backup.identity.is_blank
    return bool(backup and backup.last_puzzle and not own.identity.owns(backup.identity))


def _read(database: Path) -> Version:
    if not database.exists():
        return Version(Identity())
    _refuse_anothers_log(database)
    with closing(sqlite3.connect(database, factory=SqliteConnection)) as db:
        try:
            has_tables = migrate.stored_format(db, database)
            return traces.version_of(db) if has_tables else Version(Identity())
        except (sqlite3.Error, ValueError, TypeError) as error:
            raise OperatorError(
                f"Can't open the database {database}: {error}. "
                "If it is damaged, go back to a backup: doublets restore FILE"
            ) from None


def _refuse_anothers_log(database: Path) -> None:
    """SQLite would replay it into the backup, and ruin that."""
    with database.open("rb") as file:
        is_backup = file.read(20)[18:] == b"\1\1"
    wal = Path(f"{database.resolve()}-wal")
    if is_backup and wal.exists() and wal.stat().st_size:
        raise OperatorError(
            f"{database} is a backup, but {wal} belongs to the database that it replaced. "
            "Move that file away, and start again."
        )


def _refuse_transferred(ledger: Ledger, own: Version, found: Traces) -> None:
    database = ledger.database
    for each in found.in_place if own.identity.is_blank else ():
        if url := each.identity.transferred_to:
            raise OperatorError(
                f"The data of {database} was transferred to {url}. Set DOUBLETS_DATABASE_URL. "
                f"To start afresh, delete {ledger.path()}. "
                "To go back to a backup, run: doublets restore FILE"
            )
    for each in (own, *own.kin(found.versions)):
        # A later version with no such mark has been taken back.
        if (url := each.identity.transferred_to) and each.serial >= own.serial:
            raise OperatorError(
                f"{database} was transferred to {url}, so it is out of date. Set "
                "DOUBLETS_DATABASE_URL. To take the file back on purpose, and lose what has "
                f"happened since, run: doublets restore {quote(str(database))}"
            )


def mark_transferred(ledger: Ledger, url: str) -> None:
    """In its ledger, and unless it is a backup, in the file too, which may be moved."""
    if not (own := traces.read(ledger.database)):
        return
    if not own.is_backup:
        with closing(sqlite3.connect(ledger.database, factory=SqliteConnection)) as db, db:
            marked = replace(own.identity, transferred_to=url).dump()
            query = f"REPLACE INTO {traces.metadata_table(db)} VALUES (?, ?)"
            db.execute(query, (metadata.IDENTITY, marked))
    newest = max((own, *own.kin(ledger.versions())), key=lambda each: each.serial)
    ledger.write(replace(newest, identity=replace(newest.identity, transferred_to=url)))
