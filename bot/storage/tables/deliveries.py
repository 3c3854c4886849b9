"""The outbox, and the question of what is due."""

from dataclasses import dataclass

from bot.storage.database import Connection
from bot.storage.table import NEW, Table, column

_DEFAULT_LIFETIME = 24 * 3600


@dataclass(frozen=True)
class Delivery:
    id: int
    guild_id: int
    kind: str
    subject: str
    """What it is about, such as a day's number. Parts are separated by colons."""
    due_at: float
    expires_at: float
    failures: int = 0
    attempted_at: float | None = None
    """Set before sending. If the row is still here, Discord may or may not have the message."""
    attempted_in: int | None = None


table = Table("deliveries", Delivery, "id")

_DUE_TIMES = (
    "SELECT id AS guild_id, next_day_at AS due_at FROM guilds WHERE removed_at IS NULL",
    """SELECT guild_id, due_at FROM deliveries
    WHERE guild_id NOT IN (SELECT id FROM guilds WHERE removed_at IS NOT NULL)""",
)


def enqueue(
    db: Connection,
    guild_id: int,
    kind: str,
    subject: object,
    due_at: float,
    lifetime: float = _DEFAULT_LIFETIME,
) -> None:
    """A twin that is still waiting gives way, so one being delivered right now is done again."""
    delivery = Delivery(NEW, guild_id, kind, str(subject), due_at, due_at + lifetime)
    db.execute(
        "DELETE FROM deliveries WHERE guild_id = ? AND kind = ? AND subject = ?",
        (guild_id, kind, delivery.subject),
    )
    table.add(db, delivery)


def presume_attempted(db: Connection, guild_id: int, channel_id: int | None, at: float) -> None:
    """Have the channel searched before any of the day's posts is sent."""
    db.execute(
        """UPDATE deliveries SET attempted_at = ?, attempted_in = ?
        WHERE guild_id = ? AND attempted_at IS NULL AND kind IN ('recap', 'season', 'daily')""",
        (at, channel_id, guild_id),
    )


def waiting(db: Connection, guild_id: int) -> list[Delivery]:
    return table.where(db, "guild_id = ? ORDER BY id", guild_id)


def retry_now(db: Connection, now: float, guild_id: int | None = None) -> None:
    db.execute(
        "UPDATE deliveries SET due_at = ? WHERE failures > 0 AND guild_id = coalesce(?, guild_id)",
        (now, guild_id),
    )


def due_guilds(db: Connection, now: float) -> list[int]:
    due = (f"SELECT guild_id FROM ({times}) WHERE due_at <= ?1" for times in _DUE_TIMES)
    return list(dict.fromkeys(column(db, " UNION ALL ".join(due), now)))


def next_due(db: Connection, now: float) -> float | None:
    soonest = (f"SELECT min(due_at) FROM ({times}) WHERE due_at > ?1" for times in _DUE_TIMES)
    return min(filter(None, column(db, " UNION ALL ".join(soonest), now)), default=None)
