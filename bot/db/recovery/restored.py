"""What a database needs once it has gone back to a backup."""

from bot import hooks
from bot.db import metadata
from bot.db.connection import Connection
from bot.hooks import Hook

happened = Hook[[Connection, float], None]()
"""The database has gone back to a backup."""
opt_outs_lost = Hook[[Connection], None]()
"""Nothing tells who has opted out since the backup, so all must opt in again."""
opt_ins: list[str] = []
"""What people opt in to, in the operator's words. Each follows “nobody is”."""

numbered_in_buttons = ["puzzles"]
"""The tables whose ids are in buttons."""


def until_asked() -> str:
    hooks.require_connected()
    # Not shown: it is for the operator.
    return f"is {' or '.join(opt_ins) or 'opted in'} until they ask again"


def notice() -> str:
    # Not shown: it is for the operator.
    return f"is a backup or an older copy, so it counts as restored: nobody {until_asked()}"


def last_lost_id(now: float) -> int:
    """Buttons made since the backup must find nothing, not a later row with the same id."""
    return int(now * 1000)


def note(db: Connection, now: float) -> None:
    hooks.require_connected()
    happened(db, now)
    metadata.remember(db, metadata.RESTORED_AT, str(now))


def last_time(db: Connection) -> float:
    """When the database was last restored, or 0."""
    return float(metadata.recall(db, metadata.RESTORED_AT) or 0)
