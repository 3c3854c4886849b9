"""Rows as dataclasses whose fields are a table's columns."""

from dataclasses import fields, replace
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from bot.storage.database import Connection

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Row = TypeVar("Row", bound="DataclassInstance")
NEW = 0
"""The id of a row that `add` hasn't numbered yet."""


class Table(Generic[Row]):
    """Conditions are SQL written in this package. Values always travel as parameters."""

    def __init__(self, name: str, row: type[Row], *key: str) -> None:
        self._name, self._row, self._key = name, row, key
        names = [field.name for field in fields(row)]
        self._values = attrgetter(*names)
        self._select = f"SELECT {', '.join(names)} FROM {name} WHERE "
        self._insert = f"INSERT INTO {name} ({', '.join(names)}) VALUES (?{', ?' * len(names[1:])})"
        changes = ", ".join(f"{name} = excluded.{name}" for name in names if name not in key)
        self._upsert = f"{self._insert} ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}"
        self._by_key = " AND ".join(f"{column} = ?" for column in key)

    def where(self, db: Connection, condition: str, *values: object) -> list[Row]:
        return [self._row(*row) for row in db.execute(self._select + condition, values).fetchall()]

    def first(self, db: Connection, condition: str, *values: object) -> Row | None:
        row = db.execute(f"{self._select}{condition} LIMIT 1", values).fetchone()
        return self._row(*row) if row else None

    def get(self, db: Connection, *key: object) -> Row | None:
        return self.first(db, self._by_key, *key)

    def add(self, db: Connection, row: Row) -> Row:
        """Insert a row whose first column is an id, and return it numbered."""
        cursor = db.execute(self._insert, (None, *self._values(row)[1:]))
        return replace(row, id=cursor.lastrowid)

    def put(self, db: Connection, row: Row, **changes: Any) -> Row:
        row = replace(row, **changes) if changes else row
        db.execute(self._upsert, self._values(row))
        return row

    def delete(self, db: Connection, row: Row) -> None:
        key = [getattr(row, column) for column in self._key]
        db.execute(f"DELETE FROM {self._name} WHERE {self._by_key}", key)


def column(db: Connection, query: str, *values: object) -> list[Any]:
    return [row[0] for row in db.execute(query, values).fetchall()]
