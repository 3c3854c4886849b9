"""Who won each month, and who holds the role for it."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.storage.database import Connection
from bot.storage.table import Table


@dataclass(frozen=True)
class Champion:
    guild_id: int
    month: str
    user_id: int
    points: int


_table = Table("champions", Champion, "guild_id", "month", "user_id")


def of_guild(db: Connection, guild_id: int) -> list[Champion]:
    return _table.where(db, "guild_id = ? ORDER BY month DESC, user_id", guild_id)


def crown(db: Connection, guild_id: int, month: str, winners: Iterable[Champion]) -> None:
    db.execute("DELETE FROM champions WHERE guild_id = ? AND month = ?", (guild_id, month))
    for winner in winners:
        _table.put(db, winner)


def role_holders(db: Connection, guild_id: int) -> set[tuple[int, int]]:
    """Pairs of a role and a member."""
    return set(
        db.execute("SELECT role_id, user_id FROM role_holders WHERE guild_id = ?", (guild_id,))
    )


def note_holder(db: Connection, guild_id: int, role_id: int, user_id: int) -> None:
    query = "INSERT INTO role_holders VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    db.execute(query, (guild_id, role_id, user_id))


def forget_holder(db: Connection, guild_id: int, role_id: int, user_id: int) -> None:
    query = "DELETE FROM role_holders WHERE guild_id = ? AND role_id = ? AND user_id = ?"
    db.execute(query, (guild_id, role_id, user_id))
