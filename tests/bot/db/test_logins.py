"""Logins are booked and not waited for here, so each can be given an hour."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, asynccontextmanager

from bot.db.database import Database
from bot.db.login_queue import LoginQueue
from bot.db.shards import ALL, Shards
from tests.support.databases import query

HOUR = 3600
HALVES = Shards(2, (0,)), Shards(2, (1,))


@asynccontextmanager
async def opened(location, *shares):
    async with AsyncExitStack() as stack:
        databases = [Database(location, shards) for shards in shares]
        for db in databases:
            await db.open()
            stack.push_async_callback(db.close)
        yield list(map(LoginQueue, databases))


async def hours_to_wait(*queues, bucket=0):
    waits = await asyncio.gather(*(each.book(bucket, HOUR) for each in queues))
    return sorted(round(wait / HOUR, 1) for wait in waits)


async def test_each_bucket_has_a_queue_of_its_own(location):
    async with opened(location, ALL) as [queue]:
        assert await hours_to_wait(queue, queue, queue) == [0, 1, 2]
        assert await hours_to_wait(queue, queue, bucket=1) == [0, 1]


async def test_processes_that_ask_at_once_never_get_the_same_time(postgres):
    async with opened(postgres.new_database(), *HALVES) as both:
        assert await hours_to_wait(*both * 30) == [*range(60)]


async def test_a_clock_that_is_set_back_holds_nobody_up(postgres):
    url = postgres.new_database()
    async with opened(url, HALVES[0]) as [queue]:
        ahead = json.dumps([time.time() + 9 * HOUR, time.time() + 10 * HOUR])
        query(url, "INSERT INTO metadata VALUES (?, ?)", "logins 0", ahead)
        assert await hours_to_wait(queue, queue) == [0, 1]


async def test_a_process_keeps_its_own_logins_apart_while_the_database_is_down(postgres):
    async with opened(postgres.new_database(), *HALVES) as (one, other):
        assert await hours_to_wait(other) + await hours_to_wait(one) == [0, 1]
        postgres.stop()
        try:
            assert await hours_to_wait(one, one) == [2, 3]
        finally:
            postgres.start()
