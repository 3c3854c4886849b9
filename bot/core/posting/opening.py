"""Opening and closing a server's puzzle days."""

import asyncio
from collections.abc import Awaitable, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, time
from time import monotonic
from typing import Protocol

from bot.core.days import days, puzzles
from bot.core.days.days import Day
from bot.core.days.puzzles import StoredPuzzle
from bot.core.days.schedule import ONE_DAY, Schedule
from bot.core.days.subjects import EditDaily, OpenThread, PostDaily, PostRecap
from bot.core.generation import games_of, make_puzzle
from bot.core.lists import word_lists
from bot.core.outbox import deliveries, faults
from bot.core.play import copies
from bot.core.posting import ahead, lost_days
from bot.core.results import boards, results
from bot.core.runtime import Runtime
from bot.core.servers import guilds, series
from bot.core.servers.guilds import Guild
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.hooks import Hook
from bot.puzzles.modes import DAILY
from bot.words.spelling import Spelling

# A day that closed longer ago than this was followed by an outage or a pause, not by a new zone.
PROMPTLY = 3600
# A day posted with less time than this left may pass while a player sleeps.
FAIR_CHANCE = 12 * 3600
SHORTEST_NOTICE = 3600
_LONGEST_REST = 0.1

opened = Hook[[Connection, Day | None, Day], None]()
"""A server's day has opened and is about to be posted. The day before it is given first."""


class Choice(Protocol):
    """Dailies that take the place of generated ones."""

    @property
    def games(self) -> Set[str]: ...

    def is_current(self, db: Connection) -> bool: ...

    def store(self, db: Connection) -> None:
        """Add its puzzles to the day, which is already stored."""


choosing = Hook[[Runtime, Guild, Day], Awaitable[Choice]]()
"""A day is about to open, and its puzzles may have been chosen already."""
discarded = Hook[[Connection, int], None]()
"""A server's latest day was never posted, and is gone."""


@dataclass(frozen=True)
class DailyPost:
    day: Day
    puzzles: list[tuple[StoredPuzzle, Spelling]]


@dataclass(frozen=True)
class LostPost:
    """The newest daily in the channel, of which a restored database may know nothing."""

    daily: PostDaily
    posted_at: float


def next_day_at(db: Connection, guild: Guild, now: float, shared_time: time) -> float | None:
    if guild.channel_id is None or guild.paused:
        return None
    last = days.latest(db, guild.id)
    if not last:
        return now
    if now <= last.closes_at:
        return last.closes_at
    return Schedule.in_force(guild, shared_time).opening_after(last.date)


def plan_day(guild: Guild, last: Day | None, now: float) -> Day:
    """The day to open now. Dates only move forward, so none is posted twice."""
    schedule = Schedule.of(guild)
    today = schedule.date_at(now)
    following = date.fromisoformat(last.date) + ONE_DAY if last else today
    number = last.number + 1 if last else 1
    if not last or guild.resumed:
        today = schedule.local(now).date()
    elif now - last.closes_at >= PROMPTLY:
        today = schedule.date_at(now + SHORTEST_NOTICE)
    elif following < today:
        # A change of zone jumped a date. It shares the time left with the date that is due.
        halfway = (now + schedule.opening(today + ONE_DAY)) / 2
        return Day(guild.id, number, following.isoformat(), now, halfway)
    chosen = max(today, following).isoformat()
    return Day(guild.id, number, chosen, now, schedule.opening_after(chosen))


async def prepare_days(runtime: Runtime) -> None:
    """Make the puzzles of the days that open soon, resting for as long as each one took."""
    for guild_id in await ahead.wanted(runtime):
        began = monotonic()
        with suppress(Refusal):  # Its moderators are told when the day is due.
            await _prepare_day(runtime, guild_id)
        await asyncio.sleep(min(monotonic() - began, _LONGEST_REST))


async def _prepare_day(runtime: Runtime, guild_id: int) -> None:
    guild, last = await runtime.db.read(
        lambda db: (guilds.get(db, guild_id), days.latest(db, guild_id))
    )
    if guild.next_day_at and last and runtime.now() < last.closes_at:
        await ahead.make(runtime, guild, plan_day(guild, last, guild.next_day_at))


async def open_next_day(runtime: Runtime, guild: Guild, lost: LostPost | None = None) -> None:
    last = await runtime.db.read(lambda db: days.latest(db, guild.id))
    await open_day(runtime, guild, last, plan_day(guild, last, runtime.now()), lost=lost)


async def open_day(
    runtime: Runtime,
    guild: Guild,
    last: Day | None,
    day: Day,
    copies: Sequence[StoredPuzzle] = (),
    lost: LostPost | None = None,
) -> None:
    """Store the day, its puzzles and its post in one transaction. `copies` are of shared ones."""
    now = day.opens_at
    if lost and (not last or lost.daily.number > last.number):
        if lost.daily.date > day.date:  # Its date was posted early, and must not be posted again.
            await runtime.db.write(lambda db: guilds.schedule_next_day(db, guild.id, day.closes_at))
            return
        day = lost_days.numbered_after(day, last, lost.daily)
    difficulty = ahead.difficulty_of(guild, day)
    choices = await asyncio.gather(*choosing(runtime, guild, day))
    chosen = {game for choice in choices for game in choice.games}
    chosen |= {copy.game for copy in copies}
    ready = await ahead.take(runtime, guild, day)
    made = [
        ready.get(game)
        or await make_puzzle(
            runtime, guild.style, DAILY, game, difficulty, number=day.number, date=day.date
        )
        for game in games_of(guild)
        if game not in chosen
    ]
    if not any(made) and not chosen:
        raise Refusal(faults.NO_FAIR_PUZZLE)

    def store(db: Connection) -> None:
        current = guilds.get(db, guild.id), days.latest(db, guild.id)
        if current != (guild, last) or not all(each.is_current(db) for each in choices):
            return  # A moderator changed something meanwhile; the caller will look again.
        if last and not last.wrapped_up:
            _wrap_up(db, last, now)
        lost_days.fill(db, last, day)
        days.add(db, day)
        for choice in choices:
            choice.store(db)
        for puzzle in (*copies, *filter(None, made)):
            dated = replace(puzzle, number=day.number, date=day.date, closes_at=day.closes_at)
            puzzles.add(db, dated)
        guilds.note_day_opened(db, guild.id, day.closes_at)
        opened(db, last, day)
        deliveries.enqueue(db, guild.id, PostDaily(day.number, day.date), now)
        if last and lost_days.may_be_redone(db, last):
            days.excuse(db, day)
            deliveries.presume_attempted(db, guild.id, guild.channel_id, last.closes_at)
        if lost and lost.daily == PostDaily(day.number, day.date):
            days.excuse(db, day)
            deliveries.presume_attempted(db, guild.id, guild.channel_id, lost.posted_at)
            deliveries.presume_sent(db, guild.id, PostDaily.kind, lost.posted_at)

    await runtime.db.write(store)


def _wrap_up(db: Connection, day: Day, now: float) -> None:
    dailies = puzzles.dailies(db, day.series_id, day.number)
    for puzzle in dailies:
        boards.clear(db, puzzle.id)
    if any(results.exist(db, puzzle.id) for puzzle in dailies):
        deliveries.enqueue(db, day.series_id, PostRecap(day.number), now)
    days.mark_wrapped_up(db, day)


def move_closing_time(db: Connection, guild: Guild, schedule: Schedule, now: float) -> None:
    """On a new schedule, the open day ends when the next date begins, with notice."""
    day = days.latest(db, guild.id)
    if not day or day.closes_at <= now or original_of(db, day):
        return
    next_minute = now - now % 60 + 60
    closes_at = max(next_minute + SHORTEST_NOTICE, schedule.opening_after(day.date))
    if closes_at < day.closes_at:
        days.excuse(db, day)
    set_closing_time(db, day, closes_at, now)


def original_of(db: Connection, day: Day) -> StoredPuzzle | None:
    """A shared puzzle that the day has a copy of. The day closes when that does."""
    copies = (each for each in puzzles.dailies(db, day.series_id, day.number) if each.original_id)
    return next((puzzles.find(db, copy.board_id) for copy in copies), None)


def set_closing_time(db: Connection, day: Day, closes_at: float, now: float) -> None:
    days.close_at(db, day, closes_at)
    for puzzle in puzzles.dailies(db, day.series_id, day.number):
        puzzles.close_at(db, puzzle, closes_at)
    if not series.is_shared(day.series_id):
        deliveries.enqueue(db, day.series_id, EditDaily(day.number), now)


async def daily_post(runtime: Runtime, series_id: int, number: int) -> DailyPost | None:
    def collect(db: Connection) -> DailyPost | None:
        day = days.find(db, series_id, number)
        found = puzzles.dailies(db, series_id, number)
        spelt = [(puzzle, word_lists.spelling(db, puzzle.list_id)) for puzzle in found]
        return DailyPost(day, spelt) if day else None

    return await runtime.db.read(collect)


async def record_post(
    runtime: Runtime, day: Day, channel_id: int, message_id: int, at: float
) -> None:
    now = runtime.now()

    def record(db: Connection) -> None:
        if stored := days.find(db, day.series_id, day.number):
            guild = guilds.get(db, day.series_id)
            if not stored.posted:
                for schedule in _schedules_of(db, guild, stored, runtime.shared_time):
                    count_lateness(db, schedule, stored, at)
            days.record_post(db, stored, channel_id, message_id)
            if not stored.posted:
                copies.catch_up(db, stored, now)
            guilds.clear_fault(db, guild.id)
            if guild.threads:
                deliveries.enqueue(db, guild.id, OpenThread(day.number), now)

    await runtime.db.write(record)


def _schedules_of(db: Connection, guild: Guild, day: Day, shared_time: time) -> set[Schedule]:
    """The schedules that the day may have been due by, as the source may have changed since."""
    if original_of(db, day):
        return {Schedule.shared(shared_time)}
    return {Schedule.of(guild), Schedule.in_force(guild, shared_time)}


def count_lateness(db: Connection, schedule: Schedule, day: Day, posted_at: float) -> None:
    """Nobody could answer between when the day was due and when it was posted."""
    due_at = day.opens_at
    if last := days.find(db, day.series_id, day.number - 1):
        opening = schedule.opening(date.fromisoformat(day.date))
        due_at = min(due_at, max(opening, last.closes_at))
    days.count_lateness(db, day, posted_at - due_at)
    if day.closes_at - posted_at < FAIR_CHANCE:
        days.excuse(db, day)


async def record_thread(runtime: Runtime, day: Day) -> None:
    """A thread has the id of its first message."""
    await runtime.db.write(lambda db: days.record_thread(db, day, day.message_id))


async def discard_unposted(runtime: Runtime, guild_id: int) -> None:
    """A day that nobody saw gives its number back and counts against no streak."""
    now = runtime.now()

    def discard(db: Connection) -> None:
        if (day := days.latest(db, guild_id)) and not day.posted:
            days.discard(db, day)
            discarded(db, guild_id)
            guild = guilds.get(db, guild_id)
            guilds.schedule_next_day(db, guild_id, next_day_at(db, guild, now, runtime.shared_time))

    await runtime.db.write(discard)
