"""Members who may play, but rank nowhere."""

from bot.core.servers import personal
from bot.db.connection import Connection
from bot.db.table import column
from bot.hooks import Hook
from bot.i18n import Text

changed = Hook[[Connection, int, int, bool, float], Text | None]()
"""A server banned a user (True) or lifted the ban. Gives what to tell the moderator of it."""


def not_banned(guild: str, user: str) -> str:
    """An SQL condition. With a parameter for `guild`, the bans are read once for all the rows."""
    return f"{user} NOT IN (SELECT bans.user_id FROM bans WHERE bans.guild_id = {guild})"


def is_banned(db: Connection, guild_id: int, user_id: int) -> bool:
    query = "SELECT 1 FROM bans WHERE guild_id = ? AND user_id = ?"
    return bool(column(db, query, guild_id, user_id))


def add(db: Connection, guild_id: int, user_id: int) -> bool:
    """False if they were banned already."""
    query = "INSERT INTO bans (guild_id, user_id) VALUES (?, ?) ON CONFLICT DO NOTHING"
    return bool(db.execute(query, (guild_id, user_id)).rowcount)


def lift(db: Connection, guild_id: int, user_id: int) -> bool:
    """False if they weren't banned."""
    query = "DELETE FROM bans WHERE guild_id = ? AND user_id = ?"
    return bool(db.execute(query, (guild_id, user_id)).rowcount)


personal.declare(
    personal.Fact(
        key="ban_kept_after_deleting",
        order=210,
        query=f"SELECT 1 AS banned FROM bans WHERE {personal.THEIRS}",
        erase=(),
        servers="SELECT guild_id FROM bans WHERE user_id = :user",
    )
)
