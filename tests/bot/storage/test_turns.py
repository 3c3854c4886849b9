"""Turns are booked and not waited for here, so a limit's seconds can be long."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

from pytest import approx

from bot.storage.database import Database
from bot.storage.shards import ALL, Shards
from bot.storage.turns import Limit, Pause

HOUR = 3600
THREE_AN_HOUR = Limit("calls", 3, HOUR)
HALVES = Shards(2, (0,)), Shards(2, (1,))


@asynccontextmanager
async def opened(location, *shares):
    async with AsyncExitStack() as stack:
        databases = [Database(location, shards) for shards in shares]
        for db in databases:
            await db.open()
            stack.push_async_callback(db.close)
        yield databases


async def hours_to_wait(*databases, limit=THREE_AN_HOUR):
    turns = await asyncio.gather(*(db.turns.take(limit) for db in databases))
    return sorted(round(turn.wait / HOUR, 1) for turn in turns)


async def test_a_place_is_free_again_after_its_time_and_later_if_it_was_used_late(location):
    async with opened(location, ALL) as [db]:
        first = await db.turns.take(THREE_AN_HOUR)
        await db.turns.extend(THREE_AN_HOUR, first, HOUR / 2)
        assert await hours_to_wait(*[db] * 6) == [0, 0, 1, 1, 1.5, 2]
        spread = Limit("spread", 3, HOUR, gap=HOUR / 10)
        assert await hours_to_wait(*[db] * 5, limit=spread) == [0, 0.1, 0.2, 1, 1.1]


async def test_processes_that_ask_at_once_never_get_the_same_place(postgres):
    async with opened(postgres.new_database(), *HALVES) as both:
        assert await hours_to_wait(*both * 30) == sorted([*range(20)] * 3)


async def test_a_turn_and_a_pause_do_not_wait_for_a_write(postgres):
    async with opened(postgres.new_database(), *HALVES) as (one, other):
        writing = asyncio.create_task(one.write(lambda db: db.execute("SELECT pg_sleep(1)")))
        await one.turns.take(THREE_AN_HOUR)
        await one.turns.pause(THREE_AN_HOUR, Pause(HOUR, 5000))
        await one.turns.pause(THREE_AN_HOUR, Pause(1, 1401))
        assert (await other.turns.take(THREE_AN_HOUR)).pause == approx((HOUR, 5000), abs=60)
        assert not writing.done()
        await writing


async def test_a_clock_that_is_set_back_holds_nobody_up(postgres):
    async with opened(postgres.new_database(), ALL) as [db]:
        await hours_to_wait(db, db, db)
        await db.write(lambda db: db.execute("UPDATE doublets_turns SET taken_at = taken_at + 99"))
        assert await hours_to_wait(db, db, db, db) == [0, 0, 0, 1]


async def test_a_process_keeps_to_its_share_only_while_the_database_is_down(postgres):
    async with opened(postgres.new_database(), Shards(3, (0, 1))) as [db]:
        assert await hours_to_wait(db) == [0]
        postgres.drop_connections()
        assert await hours_to_wait(db) == [0]
        postgres.stop()
        try:
            assert await hours_to_wait(db, db, db) == [1, 1.5, 2]
        finally:
            postgres.start()
        assert await hours_to_wait(db, db) == [0, 1]
