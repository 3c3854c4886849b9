"""Small things that the bot remembers about itself."""

from bot.db.connection import Connection
from bot.db.table import column

RESTORED_AT = "restored_at"
FROM_DUMP = "from_dump"
IDENTITY = "identity"
SERIAL = "serial"


def recall(db: Connection, name: str) -> str | None:
    return next(iter(column(db, "SELECT value FROM metadata WHERE name = ?", name)), None)


def remember(db: Connection, name: str, value: str) -> None:
    db.execute(
        """INSERT INTO metadata VALUES (?, ?)
        ON CONFLICT (name) DO UPDATE SET value = excluded.value""",
        (name, value),
    )


def take(db: Connection, name: str) -> bool:
    """Forget it. False if it wasn't there."""
    return bool(db.execute("DELETE FROM metadata WHERE name = ?", (name,)).rowcount)


def advance(db: Connection) -> None:
    """Any copy made before this is now known to be out of date."""
    remember(db, SERIAL, str(int(recall(db, SERIAL) or 0) + 1))
