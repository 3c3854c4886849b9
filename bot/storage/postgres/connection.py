"""A connection that takes the same queries as SQLite, and gives back the same values."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import psycopg
from psycopg import errors, postgres, pq
from psycopg.adapt import AdaptersMap, Dumper
from psycopg.types.numeric import Int8Dumper, IntLoader

from bot.errors import OperatorError
from bot.storage.connection import Connection, Values
from bot.storage.errors import ConflictError, PostgresError
from bot.storage.location import BAD_URL, Url

SILENCE_SECONDS = 15
"""After this long without a word, either end takes the other for dead."""
_MOST_PREPARED = 500
_UNLESS_THE_URL_SAYS = {
    "connect_timeout": 2,
    "keepalives_idle": 5,
    "keepalives_interval": 5,
    "tcp_user_timeout": SILENCE_SECONDS * 1000,
}
# Queries give their joins in the best order, as SQLite needs, and none is worth compiling.
_SESSION = "SET join_collapse_limit = 1; SET jit = off"
_PLACEHOLDER = re.compile(r"'[^']*'|\?(?P<number>\d*)|(?<!:):(?P<name>[a-z_]+)")


class _FlagDumper(Dumper):
    oid = postgres.types["int8"].oid

    def dump(self, obj: bool) -> bytes:
        return b"1" if obj else b"0"


class _TextDumper(Dumper):
    def dump(self, obj: str) -> bytes:
        """PostgreSQL's text can't hold a NUL."""
        return obj.replace("\0", "\ufffd").encode()


_ADAPTERS = AdaptersMap(psycopg.adapters)
_ADAPTERS.register_dumper(int, Int8Dumper)
_ADAPTERS.register_dumper(bool, _FlagDumper)
_ADAPTERS.register_dumper(str, _TextDumper)
_ADAPTERS.register_loader("numeric", IntLoader)  # What a sum of integers is.


class _Statement(NamedTuple):
    text: bytes
    keys: tuple[Any, ...]
    """Where each of its parameters is among the values."""
    writes: bool


@lru_cache(maxsize=_MOST_PREPARED)
def _translated(query: str) -> _Statement:
    places: dict[int | str, int] = {}

    def numbered(found: re.Match[str]) -> str:
        number, name = found.group("number", "name")
        if number is None and name is None:
            return found[0]
        key = name or (int(number) - 1 if number else len(places))
        return f"${places.setdefault(key, len(places) + 1)}"

    text = _PLACEHOLDER.sub(numbered, query)
    return _Statement(text.encode(), tuple(places), not query.startswith("SELECT"))


class _Rows(list[Any]):
    rowcount: int
    result: Any

    @property
    def description(self) -> list[tuple[str]]:
        return [(self.result.fname(place).decode(),) for place in range(self.result.nfields)]

    def fetchone(self) -> Any:
        return self[0] if self else None

    def fetchall(self) -> list[Any]:
        return self


def failure(error: psycopg.Error) -> PostgresError:
    """Only the first line, since the rest may quote a player's row."""
    collided = isinstance(error, errors.DeadlockDetected | errors.UniqueViolation)
    reason = " ".join(str(error).partition("\n")[0].split()).rstrip(".")
    return (ConflictError if collided else PostgresError)(reason)


class UnreachableError(PostgresError):
    """Nothing answered, so the server may be up, and serving other processes."""


class PostgresConnection(Connection):
    def __init__(self, url: Url, name: str = "doublets") -> None:
        super().__init__()
        try:
            given = psycopg.conninfo.conninfo_to_dict(url.secret)
        except (psycopg.Error, UnicodeError):
            raise OperatorError(BAD_URL) from None  # libpq's message would quote the password.
        options: dict[str, Any] = _UNLESS_THE_URL_SAYS | given
        options.update(application_name=name, client_encoding="UTF8")
        try:
            self.driver = psycopg.connect(
                autocommit=True, prepare_threshold=0, context=_ADAPTERS, **options
            )
        except errors.ConnectionTimeout as error:
            raise UnreachableError(error) from None
        except psycopg.Error as error:
            raise failure(error) from None
        self.driver.prepared_max = _MOST_PREPARED
        self._cursor = psycopg.RawCursor(self.driver)
        self._written = False
        self.run(_SESSION)

    def execute(self, query: str, values: Values = (), /) -> _Rows:
        text, keys, writes = _translated(query)
        self._written |= writes
        cursor = self._cursor
        try:
            result = cursor.execute(text, [values[key] for key in keys]).pgresult
            rows = _Rows(cursor.fetchall() if result and result.nfields else ())
        except psycopg.Error as error:
            raise failure(error) from None
        rows.rowcount, rows.result = cursor.rowcount, result
        return rows

    def executemany(self, query: str, rows: Iterable[Values], /) -> None:
        text, keys, _ = _translated(query)
        self._written = True
        try:
            self._cursor.executemany(text, [[values[key] for key in keys] for values in rows])
        except psycopg.Error as error:
            raise failure(error) from None

    def insert(self, query: str, values: Values, /) -> int:
        return int(self.execute(f"{query} RETURNING id", values)[0][0])

    def run(self, script: str) -> None:
        """Several statements in one trip. A cursor would drop its prepared ones at a ROLLBACK."""
        try:
            result = self.driver.pgconn.exec_(script.encode())
        except psycopg.Error as error:
            raise failure(error) from None
        if result.status == pq.ExecStatus.FATAL_ERROR:
            raise failure(errors.error_from_result(result))

    def begin(self, script: str) -> None:
        self.run(f"{script}; SAVEPOINT job")
        self._written = False

    def save(self) -> None:
        if self._written:
            self.begin("RELEASE job")

    def undo(self) -> bool:
        with suppress(PostgresError):
            self.run("ROLLBACK TO job")
            return True
        return False

    def commit(self) -> None:
        # PostgreSQL would answer COMMIT with a rollback, and no error.
        if self.driver.pgconn.transaction_status == pq.TransactionStatus.INERROR:
            raise PostgresError("a job went on after one of its queries had failed")
        self.run("COMMIT")

    def roll_back(self) -> None:
        with suppress(PostgresError):
            self.run("ROLLBACK")

    def close(self) -> None:
        self.driver.close()
