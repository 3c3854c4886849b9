"""A connection to the file."""

import sqlite3
from typing import Any

from bot.db.connection import Connection, Values


class SqliteConnection(sqlite3.Connection, Connection):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        sqlite3.Connection.__init__(self, *arguments, **options)
        Connection.__init__(self)
        self._saved_changes = 0

    def insert(self, query: str, values: Values, /) -> int:
        return self.execute(query, values).lastrowid or 0

    def begin(self, statement: str) -> None:
        self.execute(statement)
        self._set_savepoint()

    def save(self) -> None:
        if self.total_changes != self._saved_changes:
            self.execute("RELEASE job")
            self._set_savepoint()

    def undo(self) -> bool:
        # SQLite may give up the whole transaction, as it does on a full disk.
        return self.in_transaction and bool(self.execute("ROLLBACK TO job"))

    def _set_savepoint(self) -> None:
        self.execute("SAVEPOINT job")
        self._saved_changes = self.total_changes
