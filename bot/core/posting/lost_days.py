"""The days that a restore has lost. Their numbers were seen, so they are never used again."""

from dataclasses import replace
from datetime import date

from bot.core.days import days
from bot.core.days.days import Day
from bot.core.days.schedule import ONE_DAY
from bot.core.days.subjects import PostDaily
from bot.db.connection import Connection
from bot.db.recovery import restored

_LOOK_BACK_WITH_NO_DAY = 30 * 24 * 3600


def possible_since(db: Connection, series_id: int, now: float) -> float | None:
    """When the first lost day may have opened. None if one has opened since the last restore."""
    restored_at, last = restored.last_time(db), days.latest(db, series_id)
    if not last:
        return since if (since := now - _LOOK_BACK_WITH_NO_DAY) < restored_at else None
    return last.opens_at if last.opens_at <= restored_at else None


def may_be_redone(db: Connection, last: Day) -> bool:
    """Whether the database that a backup replaced may have had the day after this one."""
    return last.closes_at < restored.last_time(db)


def numbered_after(day: Day, last: Day | None, posted: PostDaily) -> Day:
    """The day takes that post's number if it has its date, and otherwise the next."""
    number = posted.number + (posted.date < day.date)
    if last:
        number = min(number, last.number + dates_between(last, day))
    return replace(day, number=max(number, day.number))


def dates_between(last: Day, day: Day) -> int:
    return (date.fromisoformat(day.date) - date.fromisoformat(last.date)).days


def fill(db: Connection, last: Day | None, day: Day) -> None:
    """Each number that is passed over becomes an excused day with no puzzles, for streaks' sake."""
    at = last.closes_at if last else day.opens_at
    for number in range(last.number + 1 if last else 1, day.number):
        iso = (date.fromisoformat(day.date) - ONE_DAY * (day.number - number)).isoformat()
        days.add(db, Day(day.series_id, number, iso, at, at, excused=True, wrapped_up=True))
