"""Requests on a simulated network, by a clock that skips every wait."""

import asyncio
import random
from collections import Counter

import pytest

from bot.storage import turns
from cogs.framework import pacer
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
    """When each request reaches Discord, and from which process."""

    async def send(process, count, way_there, arrived, rng):
        for _ in range(count):
            await process.wait_in_line()
            await process.before_request()
            await asyncio.sleep(way_there(rng))
            arrived.append((asyncio.get_running_loop().time(), process))
            await asyncio.sleep(way_there(rng) / 2)
            await process.after_response("a post")

    async def run(processes, way_there):
        shared, arrived, rng = turns.Turns(), [], random.Random(15)
        senders = [pacer.Pacer(shared) for _ in range(processes)] * 50
        await asyncio.gather(
            *(send(each, 20 // processes, way_there, arrived, rng) for each in senders)
        )
        return arrived

    return lambda *arguments: simulate(run(*arguments), monkeypatch, pacer, turns)


@pytest.mark.parametrize("processes", [1, 4])
@pytest.mark.parametrize("way_there", [nearby, distant, stalling])
def test_requests_arrive_close_to_fifty_a_second_and_never_over(arrivals, processes, way_there):
    times = [at for at, _ in arrivals(processes, way_there)]
    assert min(later - first for first, later in zip(times, times[50:], strict=False)) >= 1
    assert times[-1] - times[0] <= 1.08 * len(times) / 50


def test_busy_processes_get_even_shares(arrivals):
    shares = Counter(process for _, process in arrivals(4, nearby)[:400])
    assert sorted(shares.values()) == pytest.approx([100] * 4, abs=5)
