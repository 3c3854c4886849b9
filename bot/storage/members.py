"""Players' display names, kept so that tables need no privileged intent, and who is hidden."""

from dataclasses import dataclass

from bot.storage.database import Connection
from bot.storage.table import Table


@dataclass(frozen=True)
class Member:
    guild_id: int
    user_id: int
    name: str
    hidden: bool = False


table = Table("members", Member, "guild_id", "user_id")


def note_name(db: Connection, member: Member) -> None:
    db.execute(
        """INSERT INTO members (guild_id, user_id, name) VALUES (?, ?, ?)
        ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name
        WHERE members.name != excluded.name""",
        (member.guild_id, member.user_id, member.name),
    )


def is_hidden(db: Connection, guild_id: int, user_id: int) -> bool:
    member = table.get(db, guild_id, user_id)
    return bool(member and member.hidden)


def visible(db: Connection, guild_id: int) -> list[Member]:
    return table.where(db, "guild_id = ? AND NOT hidden", guild_id)


def public_name(db: Connection, guild_id: int, user_id: int | None) -> str | None:
    """None for a member who is hidden, or whose data is deleted."""
    member = table.get(db, guild_id, user_id)
    return member.name if member and not member.hidden else None
