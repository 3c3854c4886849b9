"""What a member had used up when they deleted their data. It lasts a day at most."""

from bot.core.servers import personal
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.db.table import column


def subjects(db: Connection, member: Member, kind: str, now: float) -> list[str]:
    """One for each that still counts."""
    query = """SELECT subject FROM used_limits
        WHERE who = ? AND guild_id = ? AND kind = ? AND expires_at > ?"""
    return column(db, query, personal.digest(member.user_id), member.guild_id, kind, now)


def drop_expired(db: Connection, now: float) -> None:
    db.execute("DELETE FROM used_limits WHERE expires_at <= ?", (now,))


def keep(query: str) -> str:
    """An erasure's step. The query selects each limit's kind, subject and expiry."""
    return f"INSERT INTO used_limits SELECT :guild, :who, * FROM ({query}) AS used"


personal.declare(
    personal.Fact(
        key="limits_kept_after_deleting",
        order=220,
        query="""SELECT kind, subject, expires_at FROM used_limits
            WHERE who = :who AND guild_id = :guild ORDER BY expires_at, kind, subject""",
        erase=(),
        servers="SELECT guild_id FROM used_limits WHERE who = :who",
    )
)
