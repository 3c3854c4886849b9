"""Rows as dataclasses whose fields are a table's columns."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from bot import i18n
from bot.db.connection import Connection

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Row = TypeVar("Row", bound="DataclassInstance")

NEW = 0
"""The id of a row that `add` hasn't numbered yet."""


class Codec(NamedTuple):
    """How a field is kept in a text column. None stays NULL."""

    dump: Callable[[Any], str]
    load: Callable[[str], Any]


WORDS = Codec(" ".join, lambda text: tuple(text.split()))
MESSAGE = Codec(i18n.Storable.dump, i18n.load)


class Table(Generic[Row]):
    """Private to its module. Conditions are SQL, and values always travel as parameters."""

    def __init__(self, name: str, row: type[Row], *key: str, **codecs: Codec) -> None:
        self._name, self._row, self._key, self._codecs = name, row, key, codecs
        names = [field.name for field in fields(row)]
        self._fields = attrgetter(*names)
        self._coded = [(names.index(field), codec) for field, codec in codecs.items()]
        self._select = f"SELECT {', '.join(names)} FROM {name} WHERE "
        self._add, insert = _insert(name, names[1:]), _insert(name, names)
        changes = ", ".join(f"{name} = excluded.{name}" for name in names if name not in key)
        self._upsert = f"{insert} ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}"
        self._assignments = {name: f"{name} = ?" for name in names}
        self._by_key = " AND ".join(f"{column} = ?" for column in key)

    def where(self, db: Connection, condition: str, *values: object) -> list[Row]:
        return list(map(self._load, db.execute(self._select + condition, values).fetchall()))

    def first(self, db: Connection, condition: str, *values: object) -> Row | None:
        row = db.execute(f"{self._select}{condition} LIMIT 1", values).fetchone()
        return self._load(row) if row else None

    def get(self, db: Connection, *key: object) -> Row | None:
        return self.first(db, self._by_key, *key)

    def add(self, db: Connection, row: Row) -> Row:
        """Insert a row whose first column is an id, and return it numbered."""
        return replace(row, id=db.insert(self._add, self._dump(row)[1:]))

    def put(self, db: Connection, row: Row) -> Row:
        db.execute(self._upsert, self._dump(row))
        return row

    def update(self, db: Connection, *key: object, **changes: object) -> None:
        """Write these columns and no others, if the row exists."""
        values = [
            self._codecs[name].dump(value) if name in self._codecs and value is not None else value
            for name, value in changes.items()
        ]
        columns = ", ".join(self._assignments[name] for name in changes)
        db.execute(f"UPDATE {self._name} SET {columns} WHERE {self._by_key}", (*values, *key))

    def delete(self, db: Connection, row: Row) -> None:
        key = [getattr(row, column) for column in self._key]
        db.execute(f"DELETE FROM {self._name} WHERE {self._by_key}", key)

    def _load(self, stored: Sequence[Any]) -> Row:
        if not self._coded:
            return self._row(*stored)
        values = list(stored)
        for index, codec in self._coded:
            if values[index] is not None:
                values[index] = codec.load(values[index])
        return self._row(*values)

    def _dump(self, row: Row) -> list[Any]:
        values = list(self._fields(row))
        for index, codec in self._coded:
            if values[index] is not None:
                values[index] = codec.dump(values[index])
        return values


def _insert(table: str, names: list[str]) -> str:
    return f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"


def column(db: Connection, query: str, *values: object) -> list[Any]:
    return [row[0] for row in db.execute(query, values).fetchall()]
