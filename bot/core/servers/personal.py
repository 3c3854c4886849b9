"""What is stored about a person. Each fact is declared beside its table.

Exports and erasures follow from the declarations. Their SQL may use `:user`, `:who` (the digest
of that id), `:id` (that id as text), `:guild` (a server's or a shared series' id) and `:now`.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from typing import Any

from bot import hooks
from bot.core.servers import series
from bot.db.connection import Connection
from bot.db.table import MESSAGE, column
from bot.hooks import Hook
from bot.i18n import Message

Record = dict[str, Any]
Records = dict[str, list[Record]]
Erasure = str | Callable[[Connection, int, int, float], object]
"""SQL, or a function of the series' id, the person's id and the time."""

THEIRS = "guild_id = :guild AND user_id = :user"
THEIRS_IN_SERIES = "series_id = :guild AND user_id = :user"

exporting_puzzles = Hook[[Connection, list[Record], float], None]()
"""May amend the records that have a `puzzle_id`. That key is then dropped."""


class Scope(Flag):
    SERVER = auto()
    SHARED = auto()
    """Each language's shared daily."""
    PERSON = auto()
    SERIES = SERVER | SHARED


@dataclass(frozen=True, kw_only=True)
class Fact:
    key: str
    """In the export. Scripts rely on it, and on the names of the query's columns."""
    order: int
    """Of the export's keys."""
    query: str
    erase: tuple[Erasure, ...]
    """Empty if it outlasts an erasure, or goes with another fact's row."""
    scope: Scope = Scope.SERVER
    erase_first: bool = False
    """Its erasure reads other facts."""
    servers: str | None = None
    """Selects the servers that hold it, if one can without having the person as a member."""
    people: str | None = None
    """Selects the ids of all whom it is about. After a restore, a digest is matched to these."""
    message: str | None = None
    """The column that holds a stored message."""
    remains: Message | None = None
    """What an erasure in a server leaves of it, said before the person confirms."""


_declared: list[Fact] = []


def declare(*facts: Fact) -> None:
    _declared.extend(facts)
    _declared.sort(key=lambda fact: fact.order)


def _facts(scope: Scope = Scope.SERIES | Scope.PERSON) -> list[Fact]:
    hooks.require_connected()
    return [fact for fact in _declared if fact.scope & scope]


def remains() -> list[Message]:
    return [fact.remains for fact in _facts(Scope.SERVER) if fact.remains]


def digest(user_id: int) -> str:
    """Stands for a person in what outlasts their erasure."""
    return hashlib.sha256(str(user_id).encode()).hexdigest()


def _values(series_id: int, user_id: int, now: float) -> dict[str, object]:
    names = {"user": user_id, "id": str(user_id), "who": digest(user_id)}
    return {"guild": series_id, "now": now, **names}


def everyone(db: Connection) -> dict[str, int]:
    """Each person's id, by its digest."""
    found = column(db, " UNION ".join(fact.people for fact in _facts() if fact.people))
    return {digest(each): each for each in found if each is not None}


def guilds_of(db: Connection, user_id: int) -> list[int]:
    query = " UNION ".join(fact.servers for fact in _facts() if fact.servers)
    found = db.execute(query, _values(0, user_id, 0)).fetchall()
    return sorted({each for (each,) in found if not series.is_shared(each)})


def _outside_servers(db: Connection) -> list[tuple[Scope, int]]:
    return [*((Scope.SHARED, each) for each in series.all_shared(db)), (Scope.PERSON, 0)]


def has_shared_data(db: Connection, user_id: int) -> bool:
    return any(
        db.execute(f"{fact.query} LIMIT 1", _values(series_id, user_id, 0)).fetchall()
        for scope, series_id in _outside_servers(db)
        for fact in _facts(scope)
    )


def records(db: Connection, guild_id: int, user_id: int, now: float) -> Records:
    return _read(db, Scope.SERVER, guild_id, user_id, now)


def shared_records(db: Connection, user_id: int, now: float) -> Records:
    """What belongs to no server. A language that they haven't played in is left out."""
    played = [
        {"language": language, **found}
        for series_id, language in series.all_shared(db).items()
        if any((found := _read(db, Scope.SHARED, series_id, user_id, now)).values())
    ]
    return {"shared": played, **_read(db, Scope.PERSON, 0, user_id, now)}


def _read(db: Connection, scope: Scope, series_id: int, user_id: int, now: float) -> Records:
    """Stored messages come as phrases, to be put into the person's language."""
    found: Records = {}
    for fact in _facts(scope):
        rows = db.execute(fact.query, _values(series_id, user_id, now))
        names = [description[0] for description in rows.description]
        found[fact.key] = [dict(zip(names, row, strict=True)) for row in rows]
        if name := fact.message:
            for record in found[fact.key]:
                record[name] = record[name] and MESSAGE.load(record[name])
    of_puzzles = [record for each in found.values() for record in each if "puzzle_id" in record]
    exporting_puzzles(db, of_puzzles, now)
    for record in of_puzzles:
        del record["puzzle_id"]
    return found


def erase(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    _erase(db, Scope.SERVER, guild_id, user_id, now)


def erase_shared(db: Connection, user_id: int, now: float) -> None:
    """Following servers keep their copies of the results, which `erase` removes."""
    for scope, series_id in _outside_servers(db):
        _erase(db, scope, series_id, user_id, now)


def _erase(db: Connection, scope: Scope, series_id: int, user_id: int, now: float) -> None:
    for fact in sorted(_facts(scope), key=lambda fact: not fact.erase_first):
        for step in fact.erase:
            if isinstance(step, str):
                db.execute(step, _values(series_id, user_id, now))
            else:
                step(db, series_id, user_id, now)
