import logging
from copy import deepcopy
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from bot.app import create_bot
from bot.cli.demo.simulation import simulate
from bot.config import Settings
from bot.core import generation
from bot.features.calendar import picking, themes
from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from tests.support.server import MONDAY_NOON, Server

_PLAIN = {str, int, float, bool, type(None)}


@pytest.fixture
def prefix():
    return None


@pytest.fixture
def with_tiles():
    return False


@pytest.fixture
def idle_timers(monkeypatch):
    """Ticks and beats every five minutes would take most of the time of a test that passes days."""
    monkeypatch.setattr("cogs.posting.scheduler.LONGEST_SLEEP", 3600)
    monkeypatch.setattr("cogs.upkeep.heartbeat.BEAT_SECONDS", 3600)
    monkeypatch.setattr("bot.core.posting.uptime.LONGEST_SILENCE", 7260)


@pytest.fixture
def ahead_seconds():
    """Most tests leap to the hour, and would only rest after making puzzles ahead of it."""
    return 0


def _copy_payload(value):
    if type(value) is dict:
        return {key: _copy_payload(each) for key, each in value.items()}
    if type(value) is list:
        return [_copy_payload(each) for each in value]
    return value if type(value) in _PLAIN else deepcopy(value)


@pytest.fixture(autouse=True)
def quick_copies(monkeypatch):
    """SimCord copies every payload, and `deepcopy` is slow at what is nearly all JSON."""
    for module in ("http.router", "gateway"):
        monkeypatch.setattr(f"simcord.{module}.copy", SimpleNamespace(deepcopy=_copy_payload))
    for module in ("results", "components"):
        monkeypatch.setattr(f"simcord.{module}.deepcopy", _copy_payload)


@pytest.fixture
async def new_server(
    tmp_path, caplog, prefix, monkeypatch, idle_timers, location, ahead_seconds, with_tiles
):
    """A server that the bot is in, at noon on a Monday. A logged error fails the test."""
    monkeypatch.setattr("bot.core.posting.ahead.AHEAD_SECONDS", ahead_seconds)
    for module in (generation, picking, themes):
        monkeypatch.setattr(module, "Random", map(Random, count()).__next__)
    url = None if isinstance(location, Path) else location.secret
    settings = Settings(
        database=tmp_path / "doublets.db",
        database_url=url,
        prefix=prefix,
        tiles=with_tiles,
        _env_file=None,
    )
    async with simulate(lambda: create_bot(settings), at=MONDAY_NOON) as simulation:
        yield Server(simulation, location)
    assert not [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
def first_puzzles(monkeypatch):
    """The first ladder made is COLD to WARM and the first lock is DPH. Later ones are random."""
    for puzzle in (Puzzle("ladder", "cold", "warm", 4), Puzzle("shift", "dph", None, 1)):
        game, waiting = GAMES[puzzle.game], [puzzle]

        def generate(lexicon, order, rng, waiting=waiting, real=game.generate):
            if not waiting:
                return real(lexicon, order, rng)
            return None if order.related else replace(waiting.pop(), options=order.options)

        monkeypatch.setattr(game, "generate", generate)


@pytest.fixture
async def server(new_server, first_puzzles):
    await new_server.set_up()
    return new_server


@pytest.fixture
async def alice(server):
    return server.member("Alice")


@pytest.fixture
def simulated_retries(monkeypatch):
    """A first retry is so soon that an action would really wait for it. `server.wait` needn't."""
    monkeypatch.setattr("bot.cli.demo.simulation.LONGEST_REAL_TIMER", 0.5)


@pytest.fixture
async def home(new_server, first_puzzles):
    """A following server. The shared daily is COLD to WARM and the lock DPH."""
    return await new_server.follow()


@pytest.fixture
async def away(home):
    return await (await home.another()).follow()
