"""How a database fails."""

import sqlite3


class PostgresError(Exception):
    """Stands for psycopg's errors, since psycopg may not be installed."""


class ConflictError(PostgresError):
    """Another process wrote the same row at the same time."""


class OutageError(PostgresError):
    """The connection has dropped, or can't be made."""


DatabaseError = (sqlite3.Error, PostgresError)
