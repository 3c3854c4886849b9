"""Calls every function that has SQL on PostgreSQL, for queries that no other test reaches."""

import inspect
import pkgutil
import re
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import is_dataclass
from importlib import import_module
from types import SimpleNamespace, UnionType
from typing import Literal, Protocol, Union, get_args, get_origin, get_type_hints

import bot.core
import bot.features
from bot.core.days.subjects import PostDaily
from bot.core.outbox.subjects import Subject
from bot.core.results import standings
from bot.core.servers import guilds, personal
from bot.db import metadata
from bot.db.connection import Connection
from bot.db.errors import PostgresError
from bot.db.postgres.connection import PostgresConnection
from bot.db.postgres.transfer import transfer
from bot.db.recovery import identity, restored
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
ASKS = re.compile(r"\bdb\.(execute|insert)|\b(column|_\w+\.\w+)\(\s*db\b")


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
    if name == "game" and kind is str:
        return "ladder"
    if name == "kind" and kind is str:
        return "hide"
    if kind == personal.Record:
        return {"puzzle_id": 1}
    if name == "changes" and origin in (Mapping, dict):
        return {guilds.Guild.post_time: "09:00"}
    if origin is Literal:
        return parts[0]
    if origin is Mapping or origin is dict:
        return {example(parts[0], guild_id): example(parts[1], guild_id)}
    if origin:
        each = [example(part, guild_id) for part in parts if part not in (..., type(None))]
        return each[0] if origin in (Union, UnionType) else tuple(each)
    if kind in EXAMPLES:
        return EXAMPLES[kind]
    if Protocol in kind.__bases__:
        properties = inspect.getmembers(kind, lambda each: isinstance(each, property))
        hints = {name: get_type_hints(each.fget)["return"] for name, each in properties}
        return SimpleNamespace(**{name: example(hints[name], guild_id, name) for name in hints})
    hints = get_type_hints(kind)
    fields = inspect.signature(kind).parameters if is_dataclass(kind) else hints
    return kind(**{field: example(hints[field], guild_id, field) for field in fields})


def modules():
    yield from (metadata, identity, restored)
    for package in (bot.core, bot.features):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            yield import_module(found.name)


def functions():
    """The public ones whose first parameter is the connection."""
    for module in modules():
        for name, function in inspect.getmembers(module, inspect.isfunction):
            own = function.__module__ == module.__name__ and not name.startswith("_")
            first = next(iter(inspect.signature(function).parameters.values()), None)
            if own and first and first.annotation is Connection:
                yield function


def holds_sql(function):
    """Itself, or in a private function that it calls."""
    source = inspect.getsource(function)
    helpers = set(re.findall(r"(?<![\w.])(_\w+)\(\s*db\b", source)) - {function.__name__}
    return bool(ASKS.search(source)) or any(
        holds_sql(function.__globals__[name]) for name in helpers
    )


def fault_of(function, db, series_id):
    """None if it asked the database something."""
    hints, asked = get_type_hints(function), db.asked
    _, *names = inspect.signature(function).parameters
    db.run("BEGIN")
    try:
        with suppress(PostgresError, IndexError):  # The example may name no row.
            function(db, **{name: example(hints[name], series_id, name) for name in names})
    except Exception as error:
        return repr(error)
    finally:
        db.roll_back()
    return "it asked nothing" if db.asked == asked else None


def test_postgresql_accepts_every_functions_queries(postgres):
    """One that holds no SQL is called too if it can be, as it may hand some to another."""
    transfer(FORMATS / f"{CURRENT}.sqlite", url := postgres.new_database())
    [ids] = query(url, "SELECT max(series_id), min(series_id) FROM results")
    unchecked = []
    with closing(Recording(url)) as db:
        db.run("SET session_replication_role = replica")
        for function in functions():
            faults = [fault_of(function, db, series_id) for series_id in ids]
            if all(faults) and holds_sql(function):
                unchecked.append(f"{function.__module__}.{function.__name__}: {faults[0]}")
    assert not db.refused
    assert not unchecked, "\n".join(unchecked)
