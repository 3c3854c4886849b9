"""When a server's days begin, and which date is in play."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from bot.core.dates.zones import zone_of
from bot.core.days import days
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.core.servers.guilds import Guild
from bot.db.connection import Connection
from bot.puzzles.game import DIFFICULTIES, Difficulty

ONE_DAY = timedelta(days=1)
WEEK: tuple[Difficulty, ...] = ("easy", "normal", "normal", "normal", "normal", "hard", "hard")


@dataclass(frozen=True)
class Schedule:
    post_time: time
    zone: tzinfo

    @classmethod
    def of(cls, guild: Guild) -> "Schedule":
        return cls(time.fromisoformat(guild.post_time), zone_of(guild.timezone))

    @classmethod
    def shared(cls, shared_time: time) -> "Schedule":
        return cls(shared_time, UTC)

    @classmethod
    def in_force(cls, guild: Guild, shared_time: time) -> "Schedule":
        """A following server's own time and zone are kept, for when it stops."""
        return cls.shared(shared_time) if guild.follows else cls.of(guild)

    def opening(self, day: date) -> float:
        """A repeated time counts the first time round; a skipped one falls just after the gap."""
        return datetime.combine(day, self.post_time, self.zone).timestamp()

    def opening_after(self, day: str) -> float:
        return self.opening(date.fromisoformat(day) + ONE_DAY)

    def local(self, now: float) -> datetime:
        return datetime.fromtimestamp(now, self.zone)

    def date_at(self, now: float) -> date:
        """The puzzle day that this instant lies in."""
        day = self.local(now).date() + ONE_DAY
        while self.opening(day) > now:
            day -= ONE_DAY
        return day


def week_of(guild: Guild) -> tuple[Difficulty, ...]:
    """The difficulty of each day, from Monday."""
    return next(((fixed,) * 7 for fixed in DIFFICULTIES if fixed == guild.difficulty), WEEK)


def date_in_play(db: Connection, guild: Guild, now: float, shared_time: time) -> date:
    """What a moderator means by today: the open day's date, or between days the next one's."""
    day = days.latest(db, guild.id)
    if day and now < day.closes_at:
        return date.fromisoformat(day.date)
    schedule = Schedule.in_force(guild, shared_time)
    due = schedule.date_at(now) if guild.follows else schedule.local(now).date()
    return max(due, date.fromisoformat(day.date) + ONE_DAY) if day else due


async def today_in(runtime: Runtime, guild_id: int) -> date:
    now = runtime.now()
    return await runtime.db.read(
        lambda db: date_in_play(db, guilds.get(db, guild_id), now, runtime.shared_time)
    )
