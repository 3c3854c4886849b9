"""Who won each month, and who holds the role for it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.core.servers import personal
from bot.db.connection import Connection
from bot.db.table import Table


@dataclass(frozen=True)
class Champion:
    guild_id: int
    month: str
    user_id: int
    points: int
    present: bool | None = None
    """False if they were passed over, as for having left the server. None until that is known."""


_table = Table("champions", Champion, "guild_id", "month", "user_id")


def of_guild(db: Connection, guild_id: int) -> list[Champion]:
    return _table.where(
        db, "guild_id = ? AND coalesce(present, 1) = 1 ORDER BY month DESC, user_id", guild_id
    )


def months_won(db: Connection, guild_id: int, user_id: int) -> list[str]:
    return sorted(each.month for each in of_guild(db, guild_id) if each.user_id == user_id)


def passed_over(db: Connection, guild_id: int, month: str) -> set[int]:
    found = _table.where(db, "guild_id = ? AND month = ? AND present = 0", guild_id, month)
    return {each.user_id for each in found}


def unconfirmed(db: Connection, guild_id: int) -> Champion | None:
    return _table.first(db, "guild_id = ? AND present IS NULL ORDER BY month DESC", guild_id)


def note_presence(db: Connection, champion: Champion, present: bool) -> None:
    _table.update(db, champion.guild_id, champion.month, champion.user_id, present=present)


def crown(db: Connection, guild_id: int, month: str, winners: Iterable[Champion]) -> None:
    before = {each.user_id: each.present for each in of_guild(db, guild_id) if each.month == month}
    query = "DELETE FROM champions WHERE guild_id = ? AND month = ? AND coalesce(present, 1) = 1"
    db.execute(query, (guild_id, month))
    for winner in winners:
        _table.put(db, replace(winner, present=before.get(winner.user_id)))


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


personal.declare(
    personal.Fact(
        key="seasons_won",
        order=160,
        query=f"""SELECT month, points, present FROM champions
            WHERE {personal.THEIRS} ORDER BY month""",
        erase=(f"DELETE FROM champions WHERE {personal.THEIRS}",),
    ),
    personal.Fact(
        key="champion_roles",
        order=170,
        query=f"""SELECT CAST(role_id AS TEXT) AS role_id FROM role_holders
            WHERE {personal.THEIRS} ORDER BY 1""",
        erase=(),  # The row goes when the role has been taken back.
        servers="SELECT guild_id FROM role_holders WHERE user_id = :user",
    ),
)
