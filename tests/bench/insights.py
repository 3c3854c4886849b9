"""A large server's insights, and whether the reads that answers need wait for them."""

import asyncio
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.i18n import ENGLISH
from bot.runtime.runtime import Runtime
from bot.services.rankings import insights
from bot.storage.tables import puzzles
from cogs.framework.drawing import drawn
from cogs.ui import insights as screens

from .figures import duration, note, percentile, slow_down
from .history import NOW, Past, new_database, write_history
from .standings import BIG_SERVER, KEENEST, PLAYERS


async def measure():
    with TemporaryDirectory() as folder:
        runtime = Runtime(Path(folder) / "doublets.db", NOW.timestamp)
        with new_database(runtime.db.location) as db:
            write_history(db, [Past(BIG_SERVER, days=365, players=PLAYERS, one_day_in=2)])
            [results] = db.execute("SELECT count(*) FROM results").fetchone()
        await runtime.open()
        try:
            found = await insights.report(runtime, KEENEST, lambda found: found)
            assert {day.began for day in found.days} == {PLAYERS // 2, PLAYERS // 2 + 1}
            times, waits = [], []
            for _ in range(3):
                times.append(await _report_while_reading(runtime, waits))
        finally:
            await runtime.close()
    return [
        slow_down("insights, 5,000 players and a year", median(times), 2, "the limit", "< 1"),
        note(f"{results:,} results; each player plays every other day"),
        note(
            f"a read and a search thread meanwhile: p99 {duration(percentile(waits, 0.99))}, "
            f"longest {duration(max(waits))}"
        ),
    ]


async def _report_while_reading(runtime, waits):
    began, present = time.perf_counter(), partial(screens.insights, language=ENGLISH)
    report = asyncio.create_task(insights.report(runtime, KEENEST, present))
    while not report.done():
        asked = time.perf_counter()
        await runtime.db.read(lambda db: puzzles.latest_posted_daily(db, BIG_SERVER, "ladder"))
        await runtime.workers.caught_up(BIG_SERVER)
        waits.append(time.perf_counter() - asked)
        await asyncio.wait([report], timeout=0.01)
    assert (await drawn(runtime, BIG_SERVER, report.result(), watched=True)).attachment
    return time.perf_counter() - began
