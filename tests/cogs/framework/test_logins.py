"""Many processes log in at once, and discord.py gives each connection a minute."""

import asyncio
from contextlib import suppress
from itertools import pairwise
from types import SimpleNamespace

import pytest

from bot.db import login_queue
from bot.db.shards import ALL
from cogs.framework.limits import logins
from tests.support.skipping import simulate


async def log_in(processes, buckets, *, starting):
    """When each shard logs in, in seconds from the start. A process has two."""
    loop, times = asyncio.get_running_loop(), {}
    shared = login_queue.LoginQueue(SimpleNamespace(shards=ALL))
    began = loop.time()

    async def limits():
        return SimpleNamespace(max_concurrency=buckets, remaining=1000, reset_after=0)

    async def run(shards):
        process = logins.Logins(SimpleNamespace(fetch_session_start_limits=limits), shared)
        for shard in shards:
            while shard not in times:
                if starting:
                    await process.wait_to_connect(shard)
                await asyncio.sleep(0.3)
                with suppress(TimeoutError):
                    await asyncio.wait_for(process.wait_to_log_in(shard), 60)
                    times[shard] = loop.time() - began

    async with asyncio.timeout(3600):
        await asyncio.gather(*(run((2 * index, 2 * index + 1)) for index in range(processes)))
    return times


@pytest.mark.parametrize("starting", [True, False])
@pytest.mark.parametrize(("processes", "buckets"), [(1, 1), (20, 1), (16, 16)])
def test_a_bucket_has_a_login_every_few_seconds(monkeypatch, processes, buckets, starting):
    times = simulate(
        log_in(processes, buckets, starting=starting), monkeypatch, logins, login_queue
    )
    for bucket in range(buckets):
        own = sorted(at for shard, at in times.items() if shard % buckets == bucket)
        assert all(5 <= later - earlier < 6.5 for earlier, later in pairwise(own))
    assert min(times.values()) < 1 and max(times.values()) < 5.5 * len(times) / buckets + 1
