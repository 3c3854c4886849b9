"""Small things that the bot remembers about itself."""

from bot.storage.connection import Connection
from bot.storage.table import column

RESTORED_AT = "restored_at"


def recall(db: Connection, name: str) -> str | None:
    return next(iter(column(db, "SELECT value FROM metadata WHERE name = ?", name)), None)


def remember(db: Connection, name: str, value: str) -> None:
    db.execute(
        """INSERT INTO metadata VALUES (?, ?)
        ON CONFLICT (name) DO UPDATE SET value = excluded.value""",
        (name, value),
    )
