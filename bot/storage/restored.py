"""What a database needs once it has gone back to a backup."""

from bot.storage.connection import Connection
from bot.storage.tables import metadata

NUMBERED_IN_BUTTONS = ("puzzles", "uploads", "queued", "tournaments")


def last_lost_id(now: float) -> int:
    """Buttons made since the backup must find nothing, not a later row with the same id."""
    return int(now * 1000)


def note(db: Connection, now: float) -> None:
    # Whoever played the open days after the backup must not lose a streak for it.
    db.execute("UPDATE days SET excused = 1 WHERE wrapped_up = 0")
    metadata.remember(db, metadata.RESTORED_AT, str(now))
