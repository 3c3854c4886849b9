"""Moving a SQLite file's data to PostgreSQL, whole or not at all."""

import logging
import sqlite3
from collections.abc import Callable, Iterable
from pathlib import Path
from time import time

import psycopg

from bot.db.location import Url
from bot.db.postgres import locks, schema
from bot.db.postgres.connection import PostgresConnection, failure
from bot.db.postgres.session import connected
from bot.db.recovery import identity, restored
from bot.db.recovery.ledger import Ledger
from bot.db.sqlite import admission, backups, migrate, traces
from bot.db.sqlite.connection import SqliteConnection
from bot.db.sqlite.sole_use import in_use
from bot.errors import OperatorError

log = logging.getLogger(__name__)

# A bot fills these merely by starting. Any other holds something that a person did.
_FILLED_BY_STARTING = {"metadata", "word_lists", "packed_words", "guilds", "series", "deliveries"}
_FILLED_BY_STARTING |= {"days", "puzzles"}
_COPIED_AS = {"INTEGER": "int8", "REAL": "float8", "TEXT": "text", "BLOB": "bytea"}
_REFERENCES = """SELECT conrelid::regclass::text, conname::text, pg_get_constraintdef(oid)
    FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(?::regclass[])"""


def take_over(file: Path, url: Url, database: Path, folder: Path) -> dict[str, int]:
    """Transfer the file, and see that the bot runs on neither it nor the database it copies."""
    own, there = traces.read(file), traces.read(database)
    versions = traces.find(Ledger(database, folder), file).versions

    def catch_up(db: PostgresConnection) -> None:
        if own and own.is_stale(versions):
            if gap := not own.lacks_no_opt_out(versions):
                log.warning("%s %s", file, restored.notice())
            identity.carry_on(db, own, versions, time(), gap=gap)
            schema.note_restore(db, time())
        elif own and not own.identity.id:  # Or the file, if taken back, wouldn't know its heir.
            identity.carry_on(db, own, versions, time(), gap=False)

    counts = transfer(file, url, catch_up)
    is_database = file.resolve() == database.resolve()
    is_its_copy = own and there and own.kin([there])
    retired = [Ledger(database, folder)] if is_database or is_its_copy else []
    if own and not own.is_backup and not is_database:
        retired.append(Ledger(file, file.parent))
    for each in retired:
        try:
            admission.mark_transferred(each, str(url))
        except (OSError, sqlite3.Error) as error:
            raise OperatorError(
                f"The data is in {url}, but {each.database} can't be marked as transferred: "
                f"{error}. Move it away, so that the bot never runs on it again."
            ) from None
    return counts


def transfer(
    file: Path, url: Url, before_commit: Callable[[PostgresConnection], None] = lambda _: None
) -> dict[str, int]:
    """Returns each table's number of rows. The file is only read."""
    backups.refuse_folder(file)
    if in_use(file):
        raise OperatorError(f"Doublets is running on {file}. Stop it first.")
    with connected(url) as target:
        if not locks.keep_out(target):
            raise OperatorError(f"Doublets is running on {url}. Stop every process first.")
        backups.verify(file)
        with migrate.snapshot(file) as source:
            tables = {name: _columns(source, name) for name in migrate.tables(source)}
            had_tables = schema.stored_format(target, url)
            schema.upgrade(target, url)
            if had_tables:
                _refuse_used(target, url, tables)
            for name, columns in tables.items():
                _refuse_odd_values(source, file, name, columns)
            counts = _fill(source, target, tables)
        before_commit(target)
        target.commit()
    return counts


def _columns(source: SqliteConnection, table: str) -> dict[str, str]:
    return dict(source.execute("SELECT name, type FROM pragma_table_info(?)", (table,)))


def _refuse_used(target: PostgresConnection, url: Url, tables: Iterable[str]) -> None:
    signs = [name for name in tables if name not in _FILLED_BY_STARTING]
    for sign in ("guilds WHERE channel_id IS NOT NULL", *signs):
        if target.execute(f"SELECT 1 FROM {sign} LIMIT 1").fetchone():
            raise OperatorError(
                f"{url} is not empty: it holds servers' or players' data. Make a new database."
            )


def _refuse_odd_values(
    source: SqliteConnection, file: Path, table: str, columns: dict[str, str]
) -> None:
    """SQLite lets any column hold anything."""
    cases = [
        f"WHEN typeof({name}) NOT IN ('null', '{kind.lower()}') "
        f"THEN 'a value that is not {kind} in {table}.{name}'"
        for name, kind in columns.items()
    ] + [
        f"WHEN instr({name}, char(0)) THEN 'a NUL character in {table}.{name}'"
        for name, kind in columns.items()
        if kind == "TEXT"
    ]
    query = f"SELECT CASE {' '.join(cases)} END AS odd FROM {table} WHERE odd IS NOT NULL LIMIT 1"
    for (odd,) in source.execute(query):
        raise OperatorError(
            f"{file} has {odd}, which PostgreSQL can't store. Correct it with sqlite3 first."
        )


def _fill(
    source: SqliteConnection, target: PostgresConnection, tables: dict[str, dict[str, str]]
) -> dict[str, int]:
    names = ", ".join(tables)
    target.run(f"SET LOCAL enable_seqscan = on; TRUNCATE {names} RESTART IDENTITY")
    # Checking a reference once for a whole table is far quicker than row by row.
    references = target.execute(_REFERENCES, (f"{{{names}}}",)).fetchall()
    for table, name, _ in references:
        target.run(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
    try:
        counts = {name: _copy(source, target, name, columns) for name, columns in tables.items()}
    except psycopg.Error as error:
        raise failure(error) from None
    for table, name, rule in references:
        target.run(f"ALTER TABLE {table} ADD CONSTRAINT {name} {rule}")
    for table, last in source.execute("SELECT name, seq FROM sqlite_sequence"):
        schema.number_after(target, table, last)
    target.run(f"ANALYZE {names}")
    return counts


def _copy(
    source: SqliteConnection, target: PostgresConnection, table: str, columns: dict[str, str]
) -> int:
    """Every row is read back. A sum of hashes compares them in any order, and in no memory."""
    names, types = ", ".join(columns), [_COPIED_AS[kind] for kind in columns.values()]
    cursor = target.driver.cursor()
    count = difference = 0
    with cursor.copy(f"COPY {table} ({names}) FROM STDIN (FORMAT binary, FREEZE)") as copy:
        copy.set_types(types)
        for row in source.execute(f"SELECT {names} FROM {table}"):
            copy.write_row(row)
            count += 1
            difference += hash(repr(row))
    with cursor.copy(f"COPY {table} ({names}) TO STDOUT (FORMAT binary)") as copy:
        copy.set_types(types)
        difference -= sum(hash(repr(row)) for row in copy.rows())
    if difference:
        raise OperatorError(f"The copy of {table} differs from the file, so nothing was kept.")
    return count
