"""When a server's days begin. Pure calendar arithmetic."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from bot.core.dates.zones import zone_of
from bot.core.servers.guilds import Guild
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
