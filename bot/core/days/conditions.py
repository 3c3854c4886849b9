"""What a server's coming puzzles depend on, and how a moderator's command changed it."""

from dataclasses import dataclass

from bot.core.days import revisions
from bot.core.days.dictionaries import key_of
from bot.core.lists.word_lists import LexiconKey
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.core.servers.guilds import Guild
from bot.core.servers.members import Member
from bot.db.connection import Connection


@dataclass(frozen=True)
class Conditions:
    guild: Guild
    key: LexiconKey
    list_name: str


@dataclass(frozen=True)
class Change:
    before: Conditions
    after: Conditions
    new_times: bool
    editor: Member | None = None
    """Whoever changed the words, and so knows which they were."""
    deleted_list: str | None = None


def read(runtime: Runtime, db: Connection, guild_id: int) -> Conditions:
    revision = revisions.current(db, guild_id)
    return Conditions(guilds.get(db, guild_id), key_of(runtime, revision), revision.name)


async def of(runtime: Runtime, guild_id: int) -> Conditions:
    return await runtime.db.read(lambda db: read(runtime, db, guild_id))
