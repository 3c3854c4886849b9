"""One write from the command line, whether or not the bot is running."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from bot.db.connection import Connection
from bot.db.location import Location, Url
from bot.db.recovery import identity
from bot.db.recovery.ledger import Ledger
from bot.db.sqlite import admission, migrate
from bot.db.sqlite.connection import SqliteConnection
from bot.db.sqlite.session import empty_log
from bot.db.sqlite.sole_use import in_use, sole_use
from bot.errors import OperatorError

T = TypeVar("T")

_LOCK_WAIT_SECONDS = 30


def write(location: Location, job: Callable[[Connection], T]) -> T:
    """A bot on a file finds any deliveries that the job queues within five minutes."""
    return _in_file(location, job) if isinstance(location, Path) else _on_server(location, job)


def write_opt_out(
    location: Location, ledger: Ledger, now: float, job: Callable[[Connection], T]
) -> T:
    """The ledger gets it too, so a stale copy is first brought up to date with that."""
    if isinstance(location, Url):
        from bot.db.postgres.admission import admit

        write(location, lambda db: admit(db, ledger, now))
    elif not in_use(location):
        with migrate.as_stored(location):  # A mistyped path must not make a database.
            pass
        with sole_use(location):
            admission.admit(ledger, now)
    done, version = write(location, lambda db: (job(db), identity.current(db)))
    ledger.update(version)
    if isinstance(location, Path):
        empty_log(location)
    return done


def _in_file(path: Path, job: Callable[[Connection], T]) -> T:
    with migrate.as_stored(path) as db:
        if migrate.stored_format(db, path) < len(migrate.scripts()):
            raise OperatorError(f"{path} is in an older format. Start the bot to upgrade it.")
    try:
        connection = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, factory=SqliteConnection)
        with closing(connection) as db, db:
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; BEGIN IMMEDIATE")
            return job(db)
    except sqlite3.Error as error:
        raise OperatorError(f"Can't write to the database {path}: {error}.") from error


def _on_server(url: Url, job: Callable[[Connection], T]) -> T:
    from bot.db.postgres import locks, session, writer

    with session.snapshot(url):  # It refuses an empty database, or one of another format.
        pass
    with session.connected(url) as db:
        db.begin(locks.ALONE)
        done = job(db)
        writer.notify(db, db.events, is_ours=lambda _: False)
        db.commit()
    return done
