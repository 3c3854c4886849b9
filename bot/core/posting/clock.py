"""Recovering from a host clock that ran ahead and was then put right."""

from collections.abc import Set
from datetime import date, time

from bot.core.days import days, puzzles
from bot.core.days.days import Day
from bot.core.days.schedule import ONE_DAY, Schedule
from bot.core.outbox import deliveries
from bot.core.posting.opening import next_day_at, original_of, set_closing_time
from bot.core.results import results
from bot.core.servers import guilds, series
from bot.db.connection import Connection
from bot.hooks import Hook

LEEWAY = 24 * 3600
"""A day that opened less far in the future than this is simply waited for."""
_MOST_DAYS_REDATED = 31

redated = Hook[[Connection, int, str, float], None]()
"""A server's days were given their true dates, of which this is the latest."""


def recover(db: Connection, present: Set[int], now: float, shared_time: time) -> list[int]:
    """Give true dates to days that were opened in the future. Returns the series corrected.

    Only connected series: a clock that is years behind can't connect, so it rewrites nothing.
    """
    ahead = days.series_opened_after(db, now + LEEWAY)
    return [
        each for each in ahead if each in present and _redate_series(db, each, now, shared_time)
    ]


def _redate_series(db: Connection, series_id: int, now: float, shared_time: time) -> bool:
    early = days.opened_after(db, series_id, now + LEEWAY)
    if not 0 < len(early) <= _MOST_DAYS_REDATED:
        return False
    before = days.find(db, series_id, early[0].number - 1)
    if before and early[0].opens_at - before.opens_at < 2 * LEEWAY:
        return False  # The days ran on without a leap, so it is the clock that is behind now.
    guild = None if series.is_shared(series_id) else guilds.get(db, series_id)
    schedule = Schedule.in_force(guild, shared_time) if guild else Schedule.shared(shared_time)
    first = schedule.date_at(now) - ONE_DAY * (len(early) - 1)
    if before:
        first = max(first, date.fromisoformat(before.date) + ONE_DAY)
        set_closing_time(db, before, min(before.closes_at, now), now)
    days.close_puzzles_open_at(db, series_id, early[0].opens_at, now)
    deliveries_from = before.opens_at if before else now - LEEWAY
    deliveries.bring_back(db, series_id, now + LEEWAY, deliveries_from, now)
    for offset, day in enumerate(early):
        true_date = (first + ONE_DAY * offset).isoformat()
        original = original_of(db, day)
        closes_at = (original and original.closes_at) or schedule.opening_after(true_date)
        is_open = day is early[-1]
        _redate(db, day, true_date, now)
        set_closing_time(db, day, closes_at if is_open else now, now)
    if guild:
        redated(db, guild.id, true_date, now)
        guilds.schedule_next_day(db, guild.id, next_day_at(db, guild, now, shared_time))
    return True


def _redate(db: Connection, day: Day, true_date: str, now: float) -> None:
    """Each result is taken out and put back, which moves its points to the true month."""
    for puzzle in puzzles.dailies(db, day.series_id, day.number):
        moved = puzzles.redate(db, puzzle, true_date)
        for result in results.of_puzzle(db, puzzle.id):
            results.remove(db, puzzle, result)
            results.save(db, moved, result, None)
    days.redate(db, day, true_date, now)
