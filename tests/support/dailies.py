"""A server's dailies, one after another, through the code that the bot runs."""

import time
from dataclasses import replace
from datetime import timedelta
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.core import generation
from bot.core.days import puzzles
from bot.core.days.schedule import WEEK
from bot.core.runtime import Runtime
from bot.core.servers.guilds import Guild
from bot.core.setup import settings
from bot.puzzles.modes import DAILY
from tests.support.server import MONDAY_NOON


async def dailies_in_a_row(game, difficulty, days, language=None):
    """Yields each puzzle, with the seconds that it took to make. `difficulty` may be weekly."""
    seeds, today = count(), MONDAY_NOON
    seeded = patch.object(generation, "Random", lambda: Random(f"{difficulty} {next(seeds)}"))
    with TemporaryDirectory() as folder, seeded:
        runtime = Runtime(Path(folder) / "doublets.db", lambda: today.timestamp())
        await runtime.open()
        try:
            await settings.change(runtime, 1, Guild.language.to(language) if language else {})
            guild = await settings.get(runtime, 1)
            for number in range(1, days + 1):
                level = WEEK[today.weekday()] if difficulty == "weekly" else difficulty
                began = time.perf_counter()
                made = await generation.make_puzzle(
                    runtime, guild.style, DAILY, game, level, number=number
                )
                taken = time.perf_counter() - began
                made = replace(made, number=number, date=today.date().isoformat())
                yield await runtime.db.write(lambda db, made=made: puzzles.add(db, made)), taken
                today += timedelta(1)
        finally:
            await runtime.close()
