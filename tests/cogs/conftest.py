import logging
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from bot.app import create_bot
from bot.cli.demo.simulation import simulate
from bot.config import Settings
from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from bot.services.play import generation
from tests.support.server import MONDAY_NOON, Server


@pytest.fixture
def prefix():
    return None


@pytest.fixture
def idle_timers(monkeypatch):
    """Ticks and beats every five minutes would take most of the time of a test that passes days."""
    monkeypatch.setattr("cogs.background.scheduler._LONGEST_SLEEP", 3600)
    monkeypatch.setattr("cogs.background.heartbeat._BEAT_SECONDS", 3600)
    monkeypatch.setattr("bot.services.daily.uptime._LONGEST_SILENCE", 7260)


@pytest.fixture
async def new_server(tmp_path, caplog, prefix, monkeypatch, idle_timers):
    """A server that the bot is in, at noon on a Monday. A logged error fails the test."""
    seeds = count()
    monkeypatch.setattr(generation, "Random", lambda: Random(next(seeds)))
    settings = Settings(database=tmp_path / "doublets.db", prefix=prefix, _env_file=None)
    async with simulate(lambda: create_bot(settings)) as simulation:
        await simulation.restart(down_for=(MONDAY_NOON - simulation.env.now()).total_seconds())
        yield Server(simulation, settings.database)
    assert not [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
def first_puzzles(monkeypatch):
    """The first ladder made is COLD to WARM and the first lock is DPH. Later ones are random."""
    for puzzle in (Puzzle("ladder", "cold", "warm", 4), Puzzle("shift", "dph", None, 1)):
        game, waiting = GAMES[puzzle.game], [puzzle]

        def generate(lexicon, order, rng, waiting=waiting, real=game.generate):
            return replace(waiting.pop(), wrap=order.wrap) if waiting else real(lexicon, order, rng)

        monkeypatch.setattr(game, "generate", generate)


@pytest.fixture
async def server(new_server, first_puzzles):
    await new_server.set_up()
    return new_server


@pytest.fixture
async def alice(server):
    return server.member("Alice")
