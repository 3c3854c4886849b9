"""Calls every function in `tables` on PostgreSQL, for queries that no other test reaches."""

import inspect
import pkgutil
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import is_dataclass
from importlib import import_module
from types import UnionType
from typing import Literal, get_args, get_origin, get_type_hints

from bot.storage import tables

from bot.core.days.subjects import PostDaily
from bot.core.outbox.subjects import Subject
from bot.core.results import standings
from bot.db.connection import Connection
from bot.db.errors import PostgresError
from bot.db.postgres.connection import PostgresConnection
from bot.db.postgres.transfer import transfer
from bot.i18n import Storable
from bot.puzzles.modes import DAILY, Mode
from bot.words.edits import Edits
from tests.bot.db.test_migrations import CURRENT, FORMATS
from tests.support.databases import query

EXAMPLES = {
    int: 1,
    float: 1.5,
    bool: True,
    bytes: b"1",
    str: "2027-01-04",
    Mode: DAILY,
    Storable: Storable("fault.bug", {}),
    Edits: Edits(frozenset({"word"})),
    Subject: PostDaily(1, "2027-01-04"),
    standings.Sums: standings.period_sums(1, "all", "ladder"),
}


class Recording(PostgresConnection):
    """Made-up rows may break a constraint. Only a query that PostgreSQL accepted can."""

    def __init__(self, url):
        super().__init__(url)
        self.asked, self.refused = 0, []

    def execute(self, query, values=(), /):
        return self._noting(super().execute, query, values)

    def executemany(self, query, rows, /):
        return self._noting(super().executemany, query, rows)

    def _noting(self, run, query, values):
        self.asked += 1
        try:
            return run(query, values)
        except PostgresError as error:
            if "violates" not in str(error):
                self.refused.append((str(error), query))
            raise


def example(kind, guild_id, name=""):
    origin, parts = get_origin(kind), get_args(kind)
    if name in ("guild_id", "series_id"):
        return guild_id
    if name == "month":
        return "2027-01"
    if origin is Literal:
        return parts[0]
    if origin is Mapping or origin is dict:
        return {example(parts[0], guild_id): example(parts[1], guild_id)}
    if origin:
        each = [example(part, guild_id) for part in parts if part not in (..., type(None))]
        return each[0] if isinstance(kind, UnionType) or type(None) in parts else tuple(each)
    if kind in EXAMPLES:
        return EXAMPLES[kind]
    hints = get_type_hints(kind)
    fields = inspect.signature(kind).parameters if is_dataclass(kind) else hints
    return kind(**{field: example(hints[field], guild_id, field) for field in fields})


def functions():
    for found in pkgutil.iter_modules(tables.__path__):
        module = import_module(f"{tables.__name__}.{found.name}")
        for name, function in inspect.getmembers(module, inspect.isfunction):
            own = function.__module__ == module.__name__ and not name.startswith("_")
            if own and get_type_hints(function).get("db") is Connection:
                yield function


def test_postgresql_accepts_every_functions_queries(postgres):
    transfer(FORMATS / f"{CURRENT}.sqlite", url := postgres.new_database())
    [(guild_id,)] = query(url, "SELECT max(series_id) FROM results")
    silent = []
    with closing(Recording(url)) as db:
        db.run("SET session_replication_role = replica")
        for function in functions():
            hints, asked = get_type_hints(function), db.asked
            _, *names = inspect.signature(function).parameters
            arguments = {name: example(hints[name], guild_id, name) for name in names}
            db.run("BEGIN")
            with suppress(PostgresError, IndexError):  # The example may name no row.
                function(db, **arguments)
            db.roll_back()
            silent += [function] * (db.asked == asked)
    assert not db.refused and not silent
