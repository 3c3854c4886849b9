"""Taking a member out of the rankings, and putting them back. Their results are never touched."""

from bot.core.days import puzzles
from bot.core.runtime import Runtime
from bot.core.servers import bans, guilds
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.i18n import Text


async def ban(runtime: Runtime, guild_id: int, user_id: int) -> list[Text | None]:
    """Returns what else to tell the moderator."""
    now = runtime.now()

    def store(db: Connection) -> list[Text | None]:
        guilds.ensure(db, guild_id)
        if not bans.add(db, guild_id, user_id):
            raise Refusal("That member is already banned.")
        return _follow(db, guild_id, user_id, True, now)

    return await runtime.db.write(store)


async def unban(runtime: Runtime, guild_id: int, user_id: int) -> list[Text | None]:
    """Returns what else to tell the moderator."""
    now = runtime.now()

    def store(db: Connection) -> list[Text | None]:
        if not bans.lift(db, guild_id, user_id):
            raise Refusal("That member isn't banned.")
        return _follow(db, guild_id, user_id, False, now)

    return await runtime.db.write(store)


def _follow(
    db: Connection, guild_id: int, user_id: int, banned: bool, now: float
) -> list[Text | None]:
    puzzles.all_changed(db, guild_id, now)
    return bans.changed(db, guild_id, user_id, banned, now)
