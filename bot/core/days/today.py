"""What "today" means in a moderator's command: the date of the server's open day."""

from datetime import date, time

from bot.core.days import days
from bot.core.days.schedule import ONE_DAY, Schedule
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.core.servers.guilds import Guild
from bot.db.connection import Connection


def date_in_play(db: Connection, guild: Guild, now: float, shared_time: time) -> date:
    """It is yesterday's by the clock until the post time. Between days, it is the next one's."""
    day = days.latest(db, guild.id)
    if day and now < day.closes_at:
        return date.fromisoformat(day.date)
    schedule = Schedule.in_force(guild, shared_time)
    due = schedule.date_at(now) if guild.follows else schedule.local(now).date()
    return max(due, date.fromisoformat(day.date) + ONE_DAY) if day else due


async def of(runtime: Runtime, guild_id: int) -> date:
    now = runtime.now()
    return await runtime.db.read(
        lambda db: date_in_play(db, guilds.get(db, guild_id), now, runtime.shared_time)
    )
