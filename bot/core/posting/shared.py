"""The shared daily's days. Each language has a series, which begins when it is first wanted."""

import asyncio
from dataclasses import dataclass, replace
from datetime import date
from weakref import WeakValueDictionary

from bot.core.days import days, puzzles
from bot.core.days.days import Day
from bot.core.days.schedule import ONE_DAY, WEEK, Schedule
from bot.core.generation import make_puzzle
from bot.core.posting import lost_days
from bot.core.posting.opening import PROMPTLY, SHORTEST_NOTICE, count_lateness
from bot.core.runtime import Runtime
from bot.core.servers import series
from bot.core.servers.guilds import Style
from bot.db.connection import Connection
from bot.db.recovery import restored
from bot.puzzles.games import GAMES
from bot.puzzles.modes import DAILY
from bot.words.bundled import DEFAULT_LANGUAGE

_opening: WeakValueDictionary[tuple[Runtime, str], asyncio.Lock] = WeakValueDictionary()


@dataclass(frozen=True)
class DayOpened:
    closes_at: float


async def today(runtime: Runtime, language: str = DEFAULT_LANGUAGE) -> Day:
    """The open day. If one is due, the first to ask makes it and the others wait."""
    await runtime.lexicons.install(language)  # Even if another process has made the day.
    if day := await _running_day(runtime, language):
        return day
    async with _opening.setdefault((runtime, language), asyncio.Lock()):
        while not (day := await _running_day(runtime, language)):
            await _open_next(runtime, language)
    return day


async def open_due_days(runtime: Runtime) -> float | None:
    """Open what is due in the series that have begun. Returns when the next day is due."""
    languages = (await runtime.db.read(series.all_shared)).values()
    return min([(await today(runtime, each)).closes_at for each in languages], default=None)


async def _running_day(runtime: Runtime, language: str) -> Day | None:
    def latest(db: Connection) -> Day | None:
        series_id = series.shared(db, language)
        return days.latest(db, series_id) if series_id else None

    day = await runtime.db.read(latest)
    return day if day and runtime.now() < day.closes_at else None


def _plan(series_id: int, schedule: Schedule, last: Day | None, now: float) -> Day:
    """A new time takes effect by moving this day's close, so the dates run on unbroken."""
    due = schedule.date_at(now)
    if not last:
        return Day(series_id, 1, due.isoformat(), now, schedule.opening(due + ONE_DAY), posted=True)
    following, on_time = date.fromisoformat(last.date) + ONE_DAY, now - last.closes_at < PROMPTLY
    chosen = (following if on_time else max(due, following)).isoformat()
    closes_at = max(schedule.opening_after(chosen), now + SHORTEST_NOTICE * on_time)
    return Day(series_id, last.number + 1, chosen, now, closes_at, posted=True)


async def _open_next(runtime: Runtime, language: str) -> None:
    series_id = await runtime.db.write(lambda db: series.ensure_shared(db, language))
    last = await runtime.db.read(lambda db: days.latest(db, series_id))
    schedule, now = Schedule.shared(runtime.shared_time), runtime.now()
    if last and now < last.closes_at:
        return
    day = _plan(series_id, schedule, last, now)
    if last and last.closes_at < await runtime.db.read(restored.last_time):
        # Every date since may have had a number, and this one its DMs.
        number = last.number + lost_days.dates_between(last, day)
        opening = max(last.closes_at, schedule.opening(date.fromisoformat(day.date)))
        day = replace(day, number=number, opens_at=min(now, opening), excused=True)
    difficulty, style = WEEK[date.fromisoformat(day.date).weekday()], Style(series_id)
    made = [
        await make_puzzle(runtime, style, DAILY, game, difficulty, number=day.number, date=day.date)
        for game in GAMES
    ]

    def store(db: Connection) -> None:
        if days.find(db, series_id, last.number + 1 if last else 1):
            return
        if last:
            # Its boards may be very many, so housekeeping clears them when nobody is waiting.
            days.mark_wrapped_up(db, last)
        lost_days.fill(db, last, day)
        days.add(db, day)
        for puzzle in filter(None, made):
            dated = replace(puzzle, number=day.number, date=day.date, closes_at=day.closes_at)
            puzzles.add(db, dated)
        count_lateness(db, schedule, day, now)
        db.announce(DayOpened(day.closes_at))

    await runtime.db.write(store)
