"""A server's dictionary history. Its newest revision is the dictionary in use."""

from dataclasses import dataclass

from bot.storage import guilds, word_lists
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
    restores: int | None = None
    """For a rollback, the version that it went back to."""


table = Table("revisions", Revision, "guild_id", "number")


def current(db: Connection, guild_id: int) -> Revision:
    return table.first(db, "guild_id = ? ORDER BY number DESC", guild_id) or Revision(guild_id)


def blocked_now(db: Connection, guild_id: int, list_id: int) -> frozenset[str]:
    """What a puzzle made from that list must not show, even if another list is now in use."""
    own = table.first(
        db,
        "guild_id = ? AND name = ? ORDER BY number DESC",
        guild_id,
        name_of_list(db, guild_id, list_id),
    )
    states = filter(None, (current(db, guild_id), own))
    return frozenset().union(*(word_lists.edits(db, each.edits_id).blocked for each in states))


def history(db: Connection, guild_id: int, most: int, skip: int = 0) -> list[Revision]:
    newest_first = "guild_id = ? ORDER BY number DESC LIMIT ? OFFSET ?"
    return table.where(db, newest_first, guild_id, most, skip) or [Revision(guild_id)]


def numbered(db: Connection, guild_id: int, number: int) -> Revision | None:
    return table.get(db, guild_id, number) or (Revision(guild_id) if number == 1 else None)


def lists(db: Connection, guild_id: int) -> list[Revision]:
    """The latest state of each of the server's lists, the bundled one first."""
    return table.where(
        db,
        """guild_id = ?1 AND number IN
            (SELECT max(number) FROM revisions WHERE guild_id = ?1 AND NOT deleted GROUP BY name)
        ORDER BY list_id IS NOT NULL, name""",
        guild_id,
    ) or [Revision(guild_id)]


def name_of_list(db: Connection, guild_id: int, list_id: int) -> str:
    found = table.first(db, "guild_id = ? AND list_id = ? ORDER BY number DESC", guild_id, list_id)
    return found.name if found else BUNDLED_NAME


def append(db: Connection, revision: Revision, now: float, restores: int | None = None) -> Revision:
    guilds.ensure(db, revision.guild_id)
    before = table.put(db, current(db, revision.guild_id))
    return table.put(db, revision, number=before.number + 1, made_at=now, restores=restores)


def forget_uploads(db: Connection, guild_id: int, name: str, keep: int) -> None:
    """Drop the contents of all but the latest uploads under a name. The history's lines stay."""
    db.execute(
        """UPDATE revisions SET deleted = 1, list_id = NULL, edits_id = NULL
        WHERE guild_id = ?1 AND name = ?2 AND list_id NOT IN (
            SELECT list_id FROM revisions WHERE guild_id = ?1 AND name = ?2 AND NOT deleted
            GROUP BY list_id ORDER BY max(number) DESC LIMIT ?3)""",
        (guild_id, name, keep),
    )
