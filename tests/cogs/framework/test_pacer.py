"""Requests on a simulated network, by a clock that skips every wait."""

import asyncio
import random

import pytest

from cogs.framework.limits import pacer
from tests.support.skipping import simulate


def nearby(rng):
    return 0.001


def distant(rng):
    return 0.06 + rng.expovariate(1 / 0.02)


def stalling(rng):
    """Now and then, everything that is on its way arrives together, up to 0.3 s late."""
    return max(0.3 - asyncio.get_running_loop().time() % 7, 0.001)


@pytest.fixture
def arrivals(monkeypatch):
    """When each request reaches Discord."""

    async def send(process, count, way_there, arrived, rng):
        for _ in range(count):
            await process.wait_in_line()
            await process.before_request()
            await asyncio.sleep(way_there(rng))
            arrived.append(asyncio.get_running_loop().time())
            await asyncio.sleep(way_there(rng) / 2)
            process.after_response("a post")

    async def run(processes, way_there, total=50):
        arrived, rng = [], random.Random(15)
        senders = [pacer.Pacer(total / processes) for _ in range(processes)] * 50
        await asyncio.gather(
            *(send(each, 20 // processes, way_there, arrived, rng) for each in senders)
        )
        return arrived

    return lambda *arguments: simulate(run(*arguments), monkeypatch, pacer)


@pytest.mark.parametrize("processes", [1, 4])
@pytest.mark.parametrize("way_there", [nearby, distant, stalling])
def test_requests_arrive_close_to_fifty_a_second_and_never_over(arrivals, processes, way_there):
    times = arrivals(processes, way_there)
    assert min(later - first for first, later in zip(times, times[50:], strict=False)) >= 1
    assert times[-1] - times[0] <= 1.15 * len(times) / 50


@pytest.mark.parametrize(("processes", "total"), [(1, 1), (1, 500), (3, 50), (10, 50), (4, 2)])
def test_any_total_is_kept_to_and_nearly_used(arrivals, processes, total):
    times = arrivals(processes, nearby, total)
    most = max(total, processes)
    assert min(later - first for first, later in zip(times, times[most:], strict=False)) >= 1
    assert 0.85 <= (times[-1] - times[0]) * total / len(times) <= 1.15


def test_a_reply_goes_ahead_of_background_work(monkeypatch):
    async def run():
        loop, process = asyncio.get_running_loop(), pacer.Pacer(50)
        waiting = asyncio.gather(*(process.wait_in_line() for _ in range(500)))
        await asyncio.sleep(2)
        asked_at = loop.time()
        await process.before_request()
        waited = loop.time() - asked_at
        await waiting
        return waited

    assert simulate(run(), monkeypatch, pacer) < 0.3
