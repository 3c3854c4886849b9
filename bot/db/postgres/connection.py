"""A connection that takes the same queries as SQLite, and gives back the same values."""

import socket
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from typing import Any

import psycopg
from psycopg import errors, pq
from psycopg.adapt import AdaptersMap
from psycopg.types.numeric import Int8BinaryDumper, IntLoader

from bot.db.connection import Connection, Values
from bot.db.errors import ConflictError, PostgresError
from bot.db.location import BAD_URL, Url
from bot.db.postgres.placeholders import translated
from bot.errors import OperatorError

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
# These keep values and failing rows out of the server's log. The last two need a privilege.
_NO_VALUES_IN_THE_LOG = """SET log_parameter_max_length_on_error = 0;
    DO $$ BEGIN
        SET log_error_verbosity = terse; SET log_parameter_max_length = 0;
    EXCEPTION WHEN insufficient_privilege THEN NULL; END $$"""

_ADAPTERS = AdaptersMap(psycopg.adapters)
_ADAPTERS.register_dumper(int, Int8BinaryDumper)  # Or a number's size would choose its type.
_ADAPTERS.register_loader("numeric", IntLoader)  # What a sum of integers is.


def failure(error: psycopg.Error) -> PostgresError:
    """Only the first line, since the rest may quote a player's row."""
    collided = isinstance(error, errors.DeadlockDetected | errors.UniqueViolation)
    reason = " ".join(str(error).partition("\n")[0].split()).rstrip(".")
    return (ConflictError if collided else PostgresError)(reason)


def _bound(query: str, values: Values) -> list[object]:
    _, keys, length = translated(query)
    if not isinstance(values, Mapping) and len(values) != length:
        raise ValueError(f"This query doesn't take {len(values)} values in a row: {query}")
    return [_storable(values[key]) for key in keys]


def _storable(value: object) -> object:
    if isinstance(value, str):  # PostgreSQL's text can't hold a NUL.
        return value.replace("\0", "\ufffd")
    return int(value) if isinstance(value, int) else value


def _connect(url: Url, name: str) -> psycopg.Connection[Any]:
    try:
        given = psycopg.conninfo.conninfo_to_dict(url.secret)
    except (psycopg.Error, UnicodeError):
        raise OperatorError(BAD_URL) from None  # libpq's message would quote the password.
    options: dict[str, Any] = _UNLESS_THE_URL_SAYS | given
    options.update(application_name=name, client_encoding="UTF8")
    return psycopg.connect(
        autocommit=True, context=_ADAPTERS, cursor_factory=psycopg.RawCursor, **options
    )


def _shares_its_session(driver: psycopg.Connection[Any], url: Url) -> bool:
    """A pooler makes up the process id that it gives at login. In session mode, that is all."""

    def session(client: psycopg.Connection[Any]) -> int:
        return int(client.execute("SELECT pg_backend_pid()").fetchall()[0][0])

    if session(driver) == driver.info.backend_pid:
        return False
    with closing(_connect(url, "doublets")) as other:
        ours, theirs = ({session(each) for _ in range(3)} for each in (driver, other))
    return len(ours) > 1 or len(theirs) > 1 or ours == theirs


class PostgresConnection(Connection):
    def __init__(self, url: Url, name: str = "doublets") -> None:
        super().__init__()
        try:
            self.driver = _connect(url, name)
            if _shares_its_session(self.driver, url):
                self.driver.close()
                raise OperatorError(
                    f"{url} is behind a pooler in transaction mode, such as pgbouncer, and "
                    "Doublets needs sessions of its own. Point DOUBLETS_DATABASE_URL straight at "
                    "PostgreSQL, or at a pooler in session mode."
                )
        except psycopg.Error as error:
            raise failure(error) from None
        self.driver.prepared_max = _MOST_PREPARED
        # A copy, since libpq may close its own at any time, and the number be used again.
        self._socket = socket.fromfd(self.driver.fileno(), socket.AF_INET, socket.SOCK_STREAM)
        self._written = False
        self.run(f"{_SESSION}; {_NO_VALUES_IN_THE_LOG}")

    def execute(self, query: str, values: Values = (), /) -> psycopg.Cursor[Any]:
        self._written |= not query.startswith("SELECT")
        try:
            return self.driver.execute(translated(query).text, _bound(query, values), prepare=True)
        except psycopg.Error as error:
            raise failure(error) from None

    def executemany(self, query: str, rows: Iterable[Values], /) -> None:
        self._written = True
        try:
            self.driver.cursor().executemany(
                translated(query).text, [_bound(query, row) for row in rows]
            )
        except psycopg.Error as error:
            raise failure(error) from None

    def insert(self, query: str, values: Values, /) -> int:
        return int(self.execute(f"{query}\nRETURNING id", values).fetchall()[0][0])

    def run(self, script: str) -> None:
        try:
            self.driver.execute(script.encode(), prepare=False)
        except psycopg.Error as error:
            raise failure(error) from None

    def begin(self, script: str) -> None:
        self.run(f"{script}; SAVEPOINT job")
        self._written = False

    def save(self) -> None:
        if self._written:
            self.begin("RELEASE job")

    def undo(self) -> bool:
        # Not by the cursor, which would drop every prepared statement each time a word is refused.
        with suppress(psycopg.Error):
            return self.driver.pgconn.exec_(b"ROLLBACK TO job").status == pq.ExecStatus.COMMAND_OK
        return False

    def commit(self) -> None:
        # PostgreSQL would answer COMMIT with a rollback, and no error.
        if self.driver.info.transaction_status == pq.TransactionStatus.INERROR:
            raise PostgresError("a job went on after one of its queries had failed")
        self.run("COMMIT")

    def roll_back(self) -> None:
        with suppress(PostgresError):
            self.run("ROLLBACK")

    def abort(self) -> None:
        """From any thread. A query that is waiting for its answer fails at once."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.driver.close()
        self._socket.close()
