"""Each server's puzzle days."""

from dataclasses import dataclass

from bot.storage.database import Connection
from bot.storage.table import Table, column


@dataclass(frozen=True)
class Day:
    guild_id: int
    number: int
    date: str
    opens_at: float
    closes_at: float
    posted: bool = False
    excused: bool = False
    """Posted late or cut short by a change of schedule, so missing it breaks no streak."""
    wrapped_up: bool = False
    channel_id: int | None = None
    message_id: int | None = None
    thread_id: int | None = None


table = Table("days", Day, "guild_id", "number")


def latest(db: Connection, guild_id: int) -> Day | None:
    return table.first(db, "guild_id = ? ORDER BY number DESC", guild_id)


def latest_posted(db: Connection, guild_id: int) -> Day | None:
    return table.first(db, "guild_id = ? AND posted ORDER BY number DESC", guild_id)


def excused_numbers(db: Connection, guild_id: int) -> set[int]:
    return set(column(db, "SELECT number FROM days WHERE guild_id = ? AND excused", guild_id))


def discard(db: Connection, day: Day) -> None:
    db.execute(
        "DELETE FROM puzzles WHERE guild_id = ? AND kind IN ('daily', 'replaced') AND number = ?",
        (day.guild_id, day.number),
    )
    table.delete(db, day)
