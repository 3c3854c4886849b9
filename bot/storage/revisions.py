"""A server's dictionary history. Its newest revision is the dictionary in use."""

from dataclasses import dataclass

from bot.storage import word_lists
from bot.storage.database import Connection
from bot.storage.table import Table

BUNDLED_NAME = "English"


@dataclass(frozen=True)
class Revision:
    guild_id: int
    number: int = 1
    name: str = BUNDLED_NAME
    list_id: int | None = None
    """None for the bundled list, whichever release of it is installed."""
    edits_id: int | None = None
    summary: str = "The bundled English dictionary"
    user_id: int | None = None
    made_at: float = 0
    deleted: bool = False


table = Table("revisions", Revision, "guild_id", "number")


def current(db: Connection, guild_id: int) -> Revision:
    return table.first(db, "guild_id = ? ORDER BY number DESC", guild_id) or Revision(guild_id)


def blocked_now(db: Connection, guild_id: int) -> frozenset[str]:
    return word_lists.edits(db, current(db, guild_id).edits_id).blocked
