from itertools import count
from random import Random

import pytest

from bot.core import generation
from tests.cogs.conftest import (  # noqa: F401
    ahead_seconds,
    idle_timers,
    new_server,
    prefix,
    quick_copies,
    with_tiles,
)

from .run import Run


@pytest.fixture
def run(new_server, seed, tmp_path, monkeypatch):  # noqa: F811
    puzzles = count()
    monkeypatch.setattr(generation, "Random", lambda: Random(f"{seed} {next(puzzles)}"))
    return Run(new_server, seed, tmp_path / "backup", monkeypatch)
