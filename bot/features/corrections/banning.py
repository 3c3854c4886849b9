"""Taking a member out of the rankings, and putting them back. Their results are never touched."""

from bot.core.days import puzzles
from bot.core.results import standings
from bot.core.runtime import Runtime
from bot.core.servers import bans, guilds
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.features.seasons import champions, seasons


async def ban(runtime: Runtime, guild_id: int, user_id: int) -> int:
    """Returns how many titles they lost."""
    now = runtime.now()

    def store(db: Connection) -> int:
        guilds.ensure(db, guild_id)
        if not bans.add(db, guild_id, user_id):
            raise Refusal("That member is already banned. /puzzles unban lifts it.")
        held = [each.month for each in champions.of_guild(db, guild_id) if each.user_id == user_id]
        return _follow(db, guild_id, sorted(held), now)

    return await runtime.db.write(store)


async def unban(runtime: Runtime, guild_id: int, user_id: int) -> int:
    """Returns how many titles they gained, which includes any earned while banned."""
    now = runtime.now()

    def store(db: Connection) -> int:
        if not bans.lift(db, guild_id, user_id):
            raise Refusal("That member isn't banned.")
        won = [
            month
            for month in standings.months_scored(db, guild_id, user_id)
            if user_id in {each.user_id for each in seasons.winners_of(db, guild_id, month)}
        ]
        return _follow(db, guild_id, won, now)

    return await runtime.db.write(store)


def _follow(db: Connection, guild_id: int, months: list[str], now: float) -> int:
    for month in months:
        seasons.correct(db, guild_id, month, now)
    puzzles.all_changed(db, guild_id, now)
    return len(months)
