"""What one process counts and keeps, when others have the other shards."""

from contextlib import asynccontextmanager

from bot.core.days import days
from bot.core.days.days import Day
from bot.core.days.dictionaries import key_in_use
from bot.core.lists import word_lists
from bot.core.outbox import outbox
from bot.core.posting import shared, uptime
from bot.core.runtime import Runtime
from bot.core.servers import guilds, series
from bot.db.shards import ALL, DIRECT_MESSAGES, Shards

HOUR, DAY, BEGAN = 3600, 24 * 3600, 1_800_000_000
SERVERS = [(600 + shard) << 22 for shard in range(6)]
SHARED = -1


@asynccontextmanager
async def process(location, shards, now):
    runtime = Runtime(location, lambda: now, shards=shards)
    await runtime.db.open()
    try:
        yield runtime
    finally:
        await runtime.close()


async def beat(location, shards, seconds, *, served):
    """Gives the downtime of the shared day, and then of each server's."""
    reach = set(filter(shards.holds, [DIRECT_MESSAGES, *SERVERS]))
    async with process(location, shards, BEGAN + seconds) as runtime:
        await uptime.beat(runtime, reach if served else set(), reach)
        return await runtime.db.read(
            lambda db: [days.latest(db, each).downtime for each in (SHARED, *SERVERS)]
        )


async def open_days(location):
    def store(db):
        series.ensure_shared(db, "en")
        for guild_id in SERVERS:
            guilds.ensure(db, guild_id)
            guilds.schedule_next_day(db, guild_id, BEGAN + DAY)
        for series_id in (SHARED, *SERVERS):
            days.add(db, Day(series_id, 1, "2027-01-15", BEGAN, BEGAN + DAY, posted=True))

    async with process(location, ALL, BEGAN) as runtime:
        await runtime.db.write(store)
        await uptime.beat(runtime, set(), set())


async def test_downtime_is_each_shards_own_through_changes_of_the_total(location):
    await open_days(location)
    even, odd, third = Shards(2, (0,)), Shards(2, (1,)), Shards(3, (2,))
    assert await beat(location, even, 10, served=False) == [10] * 7
    assert await beat(location, even, 300, served=True) == [10] * 7
    assert await beat(location, odd, 400, served=False) == [10, *[10, 400] * 3]
    assert await beat(location, odd, 500, served=True) == [10, *[10, 400] * 3]
    assert await beat(location, third, 600, served=False) == [310, *[310, 500] * 3]
    assert await beat(location, third, 700, served=True) == [310, *[310, 500] * 3]
    assert await beat(location, ALL, 800, served=False) == [510, 510, 700, 410, 700, 510, 600]
    assert await beat(location, ALL, 900, served=True) == [510, 510, 700, 410, 700, 510, 600]


async def test_a_day_counts_against_nobody_until_its_own_shard_has_seen_it_close(location):
    await open_days(location)
    even, odd = Shards(2, (0,)), Shards(2, (1,))
    await beat(location, odd, 0, served=False)
    async with process(location, odd, BEGAN) as runtime:
        for seconds in range(600, DAY + 1, 600):
            runtime.now = lambda seconds=seconds: BEGAN + seconds
            await uptime.beat(runtime, set(SERVERS[1::2]), set(SERVERS[1::2]))
        await runtime.db.write(lambda db: days.mark_wrapped_up(db, days.latest(db, SHARED)))

        def excused(db):
            return [each for each in (SHARED, *SERVERS) if days.excused_numbers(db, each)]

        assert await runtime.db.read(excused) == [SHARED, *SERVERS[::2]]
        assert sorted((await outbox.due(runtime))[0]) == SERVERS[1::2]
        await beat(location, even, DAY + HOUR, served=False)
        assert await runtime.db.read(excused) == [SHARED, *SERVERS[::2]]


async def test_a_language_that_one_process_installs_is_kept_and_used_by_another(location):
    async with (
        process(location, Shards(2, (0,)), BEGAN) as one,
        process(location, Shards(2, (1,)), BEGAN) as other,
    ):
        await other.lexicons.install("en")
        await one.db.write(word_lists.drop_unused)
        assert await one.db.read(word_lists.all_ids) == [other.lexicons.bundled_id()]

        day = await shared.today(other)
        assert await shared.today(one) == day
        key = await one.db.read(lambda db: key_in_use(one, db, day.series_id))
        assert key.list_id == other.lexicons.bundled_id()
