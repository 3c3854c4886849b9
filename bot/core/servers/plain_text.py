"""Who reads their boards in text, without tiles."""

from bot.core.servers import personal
from bot.db.connection import Connection
from bot.db.events import PreferenceChanged
from bot.db.table import column

_EVERYONE = "SELECT user_id FROM plain_text"


def everyone(db: Connection) -> set[int]:
    return set(column(db, _EVERYONE))


def choose(db: Connection, user_id: int) -> None:
    if db.execute("INSERT INTO plain_text VALUES (?) ON CONFLICT DO NOTHING", (user_id,)).rowcount:
        db.announce(PreferenceChanged())


def forget(db: Connection, user_id: int) -> None:
    if db.execute("DELETE FROM plain_text WHERE user_id = ?", (user_id,)).rowcount:
        db.announce(PreferenceChanged())


personal.declare(
    personal.Fact(
        key="plain_text",
        order=255,
        scope=personal.Scope.PERSON,
        query="SELECT 1 AS chosen FROM plain_text WHERE user_id = :user",
        erase=(lambda db, _series_id, user_id, _now: forget(db, user_id),),
        people=_EVERYONE,
    )
)
