"""Queueing after the day's puzzles have been made."""

from tests.cogs.posting.test_ahead import ahead_seconds as ahead_seconds
from tests.cogs.posting.test_ahead import kept
from tests.cogs.posting.test_ahead import made as made
from tests.support.queueing import enqueue
from tests.support.server import ladder_route


async def test_a_word_queued_since_is_left_for_its_day(server, made):
    start, _, end, *_ = ladder_route(made["ladder"].start, made["ladder"].goal)
    await enqueue(server, "ladder", "9 Jan", start=start, end=end)
    assert await kept(server, made) == {"shift"}


async def test_a_puzzle_queued_since_takes_the_day(server, made):
    await enqueue(server, "ladder", "6 Jan", start="wheat", end="bread")
    assert await kept(server, made) == {"shift"}
    assert server.today("ladder")["start"] == "wheat"
