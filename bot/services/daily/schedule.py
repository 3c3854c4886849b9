"""When a server's days begin. Pure calendar arithmetic."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from bot.errors import Refusal
from bot.puzzles.game import DIFFICULTIES, Difficulty
from bot.services.daily.zones import zone_of
from bot.storage.tables.guilds import Guild

ONE_DAY = timedelta(days=1)
_TIME = r"(\d\d?)(?:(?:[:.]| ?h ?)?(\d\d))?\s*(?:([ap]m)|h|uhr)?"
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


def parse_time(text: str) -> str:
    if found := re.fullmatch(_TIME, text.strip().lower()):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            hour = hour % 12 + 12 * (half == "pm") if half else hour
            return f"{hour:02}:{minute:02}"
    # Translators: 18h, 18h30 and 18 Uhr are read too.
    raise Refusal("I can't read that time. Write it like 09:00, 18:30 or 6pm.")
