"""What the other languages' dictionaries cost, and how long their dailies last."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.puzzles.games import GAMES
from data.packs.build import CODES
from tests.support.dailies import dailies_in_a_row

from .figures import MIB, Figure, note, slow_down

ROOT = Path(__file__).parents[2]
FIVE_YEARS = 1826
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


async def five_years():
    lines = []
    for code in CODES:
        for game in GAMES:
            made = [each async for each in dailies_in_a_row(game, "weekly", FIVE_YEARS, code)]
            repeats = len(made) - len({stored.puzzle.key for stored, _ in made})
            counts = f"{repeats} repeats", f"{len(made):,} days"
            lines.append(Figure(f"{code} {game}, weekly", *counts, "", repeats, "<= 0", unit=""))
            taken = [seconds for _, seconds in made]
            lines.append(note(f"median {median(taken) * 1e3:.0f} ms, slowest {max(taken):.2f} s"))
    return lines
