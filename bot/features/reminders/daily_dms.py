"""Who has asked for the daily DM, and when each is next due."""

from dataclasses import dataclass

from bot.db.connection import Connection
from bot.db.table import Table, column


@dataclass(frozen=True)
class DailyDm:
    user_id: int
    series_id: int
    channel_id: int | None
    """Kept because Discord limits how fast a bot may open DMs."""
    due_at: float | None
    """None once Discord has said that their DMs are closed."""
    settled_number: int
    """The last day that was sent or skipped."""
    attempted_number: int | None = None
    """Set before sending. Until that day is settled, Discord may or may not have the message."""


_table = Table("daily_dms", DailyDm, "user_id")


def find(db: Connection, user_id: int) -> DailyDm | None:
    return _table.get(db, user_id)


def save(db: Connection, dm: DailyDm) -> None:
    _table.put(db, dm)


def remove(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM daily_dms WHERE user_id = ?", (user_id,))


def remove_all(db: Connection) -> None:
    db.execute("DELETE FROM daily_dms")


def due(db: Connection, now: float, most: int) -> list[DailyDm]:
    return _table.where(db, "due_at <= ? ORDER BY due_at, user_id LIMIT ?", now, most)


def next_due(db: Connection) -> float | None:
    query = "SELECT due_at FROM daily_dms WHERE due_at IS NOT NULL ORDER BY due_at LIMIT 1"
    return next(iter(column(db, query)), None)


def any_due_after(db: Connection, instant: float) -> bool:
    return bool(_table.first(db, "due_at > ?", instant))


def bring_back(db: Connection, due_after: float, now: float) -> None:
    """For those that a wrong clock put in the future."""
    db.execute("UPDATE daily_dms SET due_at = ? WHERE due_at > ?", (now, due_after))


def note_attempt(db: Connection, user_id: int, number: int) -> None:
    _table.update(db, user_id, attempted_number=number)


def note_channel(db: Connection, user_id: int, channel_id: int | None) -> None:
    _table.update(db, user_id, channel_id=channel_id)


def settle(db: Connection, user_id: int, number: int, due_at: float) -> None:
    _table.update(db, user_id, settled_number=number, attempted_number=None, due_at=due_at)


def move(db: Connection, user_id: int, series_id: int, number: int) -> None:
    """To another language's daily, beginning after that day."""
    db.execute(
        """UPDATE daily_dms SET series_id = ?2, settled_number = ?3, attempted_number = NULL
        WHERE user_id = ?1 AND series_id <> ?2""",
        (user_id, series_id, number),
    )


def put_off(db: Connection, user_id: int, due_at: float) -> None:
    _table.update(db, user_id, due_at=due_at)


def mark_closed(db: Connection, user_id: int) -> None:
    _table.update(db, user_id, due_at=None, attempted_number=None)
