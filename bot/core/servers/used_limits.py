"""What a member had used up when they deleted their data. It lasts a day at most."""

import hashlib
from typing import Literal

from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.db.table import column

Kind = Literal["appeal", "challenge", "coop_move"]


def digest(user_id: int) -> str:
    return hashlib.sha256(str(user_id).encode()).hexdigest()


def subjects(db: Connection, member: Member, kind: Kind, now: float) -> list[str]:
    """One for each that still counts. A co-op move's is `puzzle:turn`."""
    query = """SELECT subject FROM used_limits
        WHERE who = ? AND guild_id = ? AND kind = ? AND expires_at > ?"""
    return column(db, query, digest(member.user_id), member.guild_id, kind, now)


def drop_expired(db: Connection, now: float) -> None:
    db.execute("DELETE FROM used_limits WHERE expires_at <= ?", (now,))
