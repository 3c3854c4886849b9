"""A connection that takes the same queries as SQLite, and gives back the same values."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import psycopg
from psycopg import errors, postgres, pq
from psycopg.adapt import AdaptersMap, Transformer
from psycopg.pq.abc import PGresult
from psycopg.types.numeric import IntLoader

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
# A plan outlives the size that its tables had, so even an empty one is read by its index.
_SESSION = "SET join_collapse_limit = 1; SET jit = off; SET enable_seqscan = off"
_PLACEHOLDER = re.compile(r"'[^']*'|\?(?P<number>\d*)|(?<!:):(?P<name>[a-z_]+)")


_INT8, _FLOAT8, _BYTEA = (postgres.types[name].oid for name in ("int8", "float8", "bytea"))
# Text and NULL take whatever type the query implies.
_TYPES = {int: _INT8, bool: _INT8, float: _FLOAT8, bytes: _BYTEA}
_ADAPTERS = AdaptersMap(psycopg.adapters)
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
    result: Any

    @property
    def rowcount(self) -> int:
        return self.result.command_tuples or 0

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
                autocommit=True, prepare_threshold=None, context=_ADAPTERS, **options
            )
        except errors.ConnectionTimeout as error:
            raise UnreachableError(error) from None
        except psycopg.Error as error:
            raise failure(error) from None
        self._wire = self.driver.pgconn
        self._loader, self._escaping = Transformer(self.driver), pq.Escaping(self._wire)
        self._prepared: dict[tuple[object, ...], bytes] = {}
        self._unsent: list[bytes] = []
        self._written = False
        self.run(_SESSION)

    def execute(self, query: str, values: Values = (), /) -> _Rows:
        result = self._trip(self._call(query, values))
        rows = _Rows()
        if result.ntuples:
            self._loader.set_pgresult(result)
            rows += self._loader.load_rows(0, result.ntuples, tuple)
        rows.result = result
        return rows

    def send(self, query: str, values: Values, /) -> None:
        call = self._call(query, values)
        self._unsent.append(call)
        if self.deferred is None:
            self.flush()

    def executemany(self, query: str, rows: Iterable[Values], /) -> None:
        for values in rows:
            call = self._call(query, values)
            self._unsent.append(call)
        self.flush()

    def flush(self) -> None:
        if self._unsent:
            self._trip(b"")

    def insert(self, query: str, values: Values, /) -> int:
        return int(self.execute(f"{query} RETURNING id", values)[0][0])

    def run(self, script: str) -> None:
        self._trip(script.encode())

    def _call(self, query: str, values: Values) -> bytes:
        """A prepared statement's call, as text, so that several can share a trip."""
        text, keys, writes = _translated(query)
        self._written |= writes
        given = [values[key] for key in keys]
        signature = (text, *map(type, given))
        name = self._prepared.get(signature) or self._prepare(text, signature)
        arguments = b"(%s)" % b",".join(map(self._literal, given)) if given else b""
        return b"EXECUTE %s%s" % (name, arguments)

    def _prepare(self, text: bytes, signature: tuple[Any, ...]) -> bytes:
        if len(self._prepared) >= _MOST_PREPARED:
            self.run("DEALLOCATE ALL")
            self._prepared.clear()
        name = b"s%d" % len(self._prepared)
        self._ask(self._wire.prepare, name, text, [_TYPES.get(kind, 0) for kind in signature[1:]])
        self._prepared[signature] = name
        return name

    def _literal(self, value: object) -> bytes:
        if value is None:
            return b"NULL"
        if isinstance(value, int):
            return b"%d" % value
        if isinstance(value, str):  # PostgreSQL's text can't hold a NUL.
            return self._escaping.escape_literal(value.replace("\0", "\ufffd").encode())
        if isinstance(value, float):
            return b"'%r'" % float(value)
        if isinstance(value, bytes):
            return b"decode('%s', 'hex')" % value.hex().encode()
        raise TypeError(f"A {type(value).__name__} can't be stored.")

    def _trip(self, script: bytes) -> PGresult:
        """Whatever is unsent goes first. The result is the last statement's."""
        statements, self._unsent = [*self._unsent, script], []
        result = self._ask(self._wire.exec_, b";".join(statements))
        while (note := self._wire.notifies()) and self._wire.notify_handler:
            self._wire.notify_handler(note)
        return result

    def _ask(self, call: Callable[..., PGresult], *arguments: object) -> PGresult:
        """libpq's blocking calls give up the interpreter once. A cursor would, several times."""
        try:
            result = call(*arguments)
        except psycopg.Error as error:
            raise failure(error) from None
        if result.status == pq.ExecStatus.FATAL_ERROR:
            raise failure(errors.error_from_result(result))
        return result

    def begin(self, script: str) -> None:
        self.run(f"{script}; SAVEPOINT job")
        self._written = False

    def save(self) -> None:
        if self._written:
            self.begin("RELEASE job")

    def undo(self) -> bool:
        self._unsent = []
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
        self._unsent = []
        with suppress(PostgresError):
            self.run("ROLLBACK")

    def close(self) -> None:
        self.driver.close()
