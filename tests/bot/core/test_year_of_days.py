"""A year of days in awkward zones, on the real services and a clock that the test moves."""

import asyncio
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import pairwise
from random import Random
from unittest.mock import AsyncMock
from zoneinfo import ZoneInfo

import aiosqlite
import pytest

from bot.core.days import puzzles
from bot.core.days.subjects import PostDaily
from bot.core.outbox import outbox
from bot.core.play import access, playing
from bot.core.posting import following, opening, shared
from bot.core.results import stats
from bot.core.runtime import Runtime
from bot.core.servers.guilds import Guild
from bot.core.servers.members import Member
from bot.core.setup import settings
from bot.db.sqlite.session import SqliteSession
from tests.support.server import DAY, HOUR, lock_word

ANN = Member(1, 2, "Ann")
# Each time is skipped or repeated on some night of the year, where the zone changes at all.
SCHEDULES = {
    "America/New_York": "02:30",
    "America/Havana": "00:30",
    "America/Santiago": "23:30",
    "America/St_Johns": "01:30",
    "Europe/London": "01:00",
    "Africa/Casablanca": "02:00",
    "Asia/Kathmandu": "00:00",
    "Australia/Lord_Howe": "02:15",
    "Pacific/Chatham": "03:00",
    "Pacific/Kiritimati": "23:59",
    "Pacific/Pago_Pago": "00:00",
}


class Calendar:
    def __init__(self, database):
        self.now = datetime(2027, 1, 1, 12, tzinfo=UTC).timestamp()
        self.runtime = Runtime(database, lambda: self.now)
        self.posts, self.originals = [], []

    async def configure(self, **changes):
        await settings.change(
            self.runtime, 1, {getattr(Guild, name): value for name, value in changes.items()}
        )
        await self.run_until(self.now)

    async def run_until(self, end):
        """Does what the scheduler would, with a Discord that takes every post."""
        while True:
            agenda = await outbox.agenda(self.runtime, 1)
            if delivery := agenda.next_delivery(self.now):
                if isinstance(delivery.subject, PostDaily):
                    post = await opening.daily_post(self.runtime, 1, delivery.subject.number)
                    await opening.record_post(self.runtime, post.day, 1, 1, self.now)
                    self.posts.append(post.day)
                    self.originals += filter(None, (each.original_id for each, _ in post.puzzles))
                await outbox.settle(self.runtime, delivery)
            elif agenda.day_is_due(self.now):
                opener = following if agenda.guild.follows else opening
                await opener.open_next_day(self.runtime, agenda.guild)
            elif self.now < end:
                rollover = await shared.open_due_days(self.runtime)
                self.now = min(agenda.next_due(self.now) or end, rollover or end, end)
            else:
                return

    def dates(self):
        return [date.fromisoformat(day.date) for day in self.posts]

    async def solve(self):
        context = await access.daily_context(self.runtime, ANN, "shift")
        await playing.answer(self.runtime, context, lock_word(context.puzzle.start))
        return context.puzzle.number

    async def streak(self):
        return (await stats.of_member(self.runtime, ANN, ANN)).streak


@pytest.fixture
async def calendar(tmp_path, monkeypatch):
    """One thing happens at a time here, so handing each query to a thread would only cost time."""

    async def at_once(session, jobs):
        return session._transact(session._connection._conn, jobs)

    monkeypatch.setattr(aiosqlite, "connect", partial(aiosqlite.connect, check_same_thread=False))
    monkeypatch.setattr(SqliteSession, "transact", at_once)
    calendar = Calendar(tmp_path / "doublets.db")
    await calendar.runtime.open()
    await settings.change(
        calendar.runtime, 1, Guild.games.to("shift") | Guild.difficulty.to("easy")
    )
    yield calendar
    await calendar.runtime.close()


@pytest.mark.parametrize(("zone", "time"), SCHEDULES.items())
async def test_a_year_has_one_post_a_day_at_the_local_time(calendar, zone, time):
    await calendar.configure(channel_id=1, timezone=zone, post_time=time)
    await calendar.run_until(calendar.now + 366 * DAY)
    assert len(calendar.posts) in (366, 367)
    assert {b - a for a, b in pairwise(calendar.dates())} == {timedelta(1)}
    assert all(a.closes_at == b.opens_at for a, b in pairwise(calendar.posts))
    lateness = Counter(
        datetime.fromtimestamp(day.opens_at, ZoneInfo(zone)).replace(tzinfo=None)
        - datetime.fromisoformat(f"{day.date}T{time}")
        for day in calendar.posts[1:]
    )
    del lateness[timedelta(0)]
    assert lateness.total() <= 1 and all(timedelta(0) < by <= timedelta(hours=1) for by in lateness)


async def test_changes_of_time_and_zone_skip_no_date_and_break_no_streak(calendar):
    rng, solved = Random(4), set()
    await calendar.configure(channel_id=1)
    for _ in range(300):
        # Ann looks in every eleven hours at most, so she gets every day that gives a fair chance.
        solved.add(await calendar.solve())
        await calendar.run_until(calendar.now + rng.uniform(1, 11) * HOUR)
        if rng.random() < 0.3:
            time = f"{rng.randrange(24):02}:{rng.choice(['00', '30'])}"
            await calendar.configure(timezone=rng.choice(sorted(SCHEDULES)), post_time=time)
    assert {b - a for a, b in pairwise(calendar.dates())} == {timedelta(1)}
    assert len(solved) < len(calendar.posts), "some day must have been too short to play"
    assert (await calendar.streak()).current == len(solved)


async def test_changes_of_source_skip_no_date_repeat_no_puzzle_and_break_no_streak(calendar):
    rng, solved = Random(13), set()
    await calendar.configure(channel_id=1)
    for _ in range(160):
        solved.add(await calendar.solve())
        await calendar.run_until(calendar.now + rng.uniform(1, 11) * HOUR)
        if rng.random() < 0.3:
            await calendar.configure(source=rng.choice(["own", "shared"]))
        if rng.random() < 0.3:
            time = f"{rng.randrange(24):02}:{rng.choice(['00', '30'])}"
            await calendar.configure(timezone=rng.choice(sorted(SCHEDULES)), post_time=time)
    assert {b - a for a, b in pairwise(calendar.dates())} == {timedelta(1)}
    assert 0 < len(set(calendar.originals)) == len(calendar.originals) < len(calendar.posts)
    assert (await calendar.streak()).current == len(solved)


async def test_a_shared_day_is_made_once_however_many_ask(calendar, monkeypatch):
    monkeypatch.setattr(shared, "make_puzzle", make := AsyncMock(wraps=shared.make_puzzle))
    asked = await asyncio.gather(*(shared.today(calendar.runtime) for _ in range(50)))
    assert len(set(asked)) == 1 and make.await_count == 2


async def test_a_following_day_that_was_never_posted_leaves_the_shared_one_whole(calendar):
    runtime = calendar.runtime
    await settings.change(runtime, 1, Guild.channel_id.to(1) | Guild.source.to("shared"))
    await following.open_next_day(runtime, await settings.get(runtime, 1))
    day = await shared.today(runtime)
    originals = await runtime.db.read(lambda db: puzzles.dailies(db, day.series_id, day.number))
    await opening.discard_unposted(runtime, 1)
    await outbox.settle(runtime, (await outbox.agenda(runtime, 1)).waiting[0])
    await calendar.run_until(calendar.now)
    assert [each.number for each in calendar.posts] == [1]
    assert calendar.originals == [each.id for each in originals if each.game == "shift"]


async def test_a_new_shared_time_doubles_and_skips_nothing(calendar):
    await calendar.configure(channel_id=1, source="shared")
    for hour, minute in ((23, 59), (0, 0), (23, 0), (8, 0)):
        calendar.runtime.shared_time = datetime(2027, 1, 1, hour, minute, tzinfo=UTC).time()
        await calendar.run_until(calendar.now + 3 * DAY)
        assert calendar.posts[-1].closes_at % DAY == hour * HOUR + minute * 60
    assert {b - a for a, b in pairwise(calendar.dates())} == {timedelta(1)}
    assert all(a.closes_at == b.opens_at for a, b in pairwise(calendar.posts))
    assert len(set(calendar.originals)) == len(calendar.posts)


async def test_a_pause_or_an_outage_breaks_no_streak_but_a_missed_day_does(calendar):
    await calendar.configure(channel_id=1)
    await calendar.solve()
    await calendar.configure(paused=True)
    await calendar.run_until(calendar.now + 5 * DAY)
    await calendar.configure(paused=False)
    await calendar.solve()
    calendar.now += 9 * DAY
    await calendar.run_until(calendar.now)
    await calendar.solve()
    assert (len(calendar.posts), (await calendar.streak()).current) == (3, 3)
    await calendar.run_until(calendar.now + 2 * DAY)
    streak = await calendar.streak()
    assert (streak.current, streak.best) == (0, 3)
