"""What the other languages' dictionaries cost, and how long their dailies last."""

import asyncio
import io
import os
import subprocess
import sys
import tarfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.puzzles.games import GAMES
from data.packs.build import CODES
from tests.support.dailies import dailies_in_a_row

from .figures import MIB, Figure, note, slow_down
from .making import MEDIAN_SECONDS, WORST_CASE_SECONDS

ROOT = Path(__file__).parents[2]
YEAR, FIVE_YEARS = 365, 1826
_BOUND = "bound", "<= 1"
_ROUNDS = 7
_START = """
import asyncio, pathlib, sys, tempfile, time
import psutil
import bot.app
from bot.runtime.runtime import Runtime

async def start():
    with tempfile.TemporaryDirectory() as folder:
        runtime = Runtime(pathlib.Path(folder) / "doublets.db", time.time)
        await runtime.open()
        for code in sys.argv[1:]:
            await runtime.lexicons.install(code)
        print(time.process_time(), psutil.Process().memory_info().rss)
        await runtime.close()

asyncio.run(start())
"""


def _git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def _check_out_before_the_packs(folder):
    first = _git("log", "--format=%H", "--diff-filter=A", "--", "data/packs/build.py").split()[-1]
    with tarfile.open(fileobj=io.BytesIO(_git("archive", first + b"^"))) as archive:
        archive.extractall(folder)


def _start(root, *codes):
    """Processor seconds and resident bytes, once the bot is ready to connect."""
    env = os.environ | {"PYTHONPATH": str(root), "PYTHONDONTWRITEBYTECODE": ""}
    output = subprocess.check_output([sys.executable, "-c", _START, *codes], cwd=root, env=env)
    return tuple(map(float, output.split()))


def measure():
    with TemporaryDirectory() as before, TemporaryDirectory() as wheels:
        _check_out_before_the_packs(before)
        # The first round compiles the modules.
        rounds = [(*_start(ROOT), *_start(before)) for _ in range(_ROUNDS + 1)][1:]
        build = [sys.executable, "-m", "build", "--wheel", "--outdir", wheels, ROOT]
        subprocess.run(build, check=True, capture_output=True)
        wheel = next(Path(wheels).iterdir()).stat().st_size / MIB
    seconds, memory, seconds_before, memory_before = map(median, zip(*rounds, strict=True))
    peer = "before the packs"
    yield slow_down("start-up, English only", seconds, seconds_before, peer, "< 1.05")
    sizes = (f"{size / MIB:.1f} MiB" for size in (memory, memory_before))
    yield Figure("memory, English only", *sizes, peer, memory / memory_before, "< 1.05")
    yield Figure("wheel", f"{wheel:.1f} MiB", "15 MiB", "bound", wheel / 15, "< 1")
    with_all, memory_with_all = _start(ROOT, *CODES)
    added = f"{with_all - seconds:.1f} s and {(memory_with_all - memory) / MIB:.0f} MiB"
    yield note(f"starting with every language in use adds {added}")


def five_years():
    """Each run has a process to itself, two at a time, the slow ladders first."""
    runs = [(code, game) for game in GAMES for code in CODES]
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for lines in pool.map(_five_years_of, *zip(*runs, strict=True)):
            yield from lines


def _five_years_of(code, game):
    async def make():
        return [each async for each in dailies_in_a_row(game, "weekly", FIVE_YEARS, code)]

    dailies, taken = zip(*asyncio.run(make()), strict=True)
    repeats = len(dailies) - len({daily.puzzle.key for daily in dailies})
    counts = f"{repeats} repeats", f"{len(dailies):,} days"
    years = (taken[first : first + YEAR] for first in range(0, 5 * YEAR, YEAR))
    bands = GAMES[game].bands
    astray = sum(daily.par not in bands[daily.difficulty].pars for daily in dailies)
    return [
        Figure(f"{code} {game}, weekly", *counts, "", repeats, "<= 0", unit=""),
        slow_down("  median, slowest year", max(map(median, years)), MEDIAN_SECONDS, *_BOUND),
        slow_down("  slowest", max(taken), WORST_CASE_SECONDS, *_BOUND),
        note(f"{astray} outside their par band"),
    ]
