import argparse
import asyncio
import inspect
import os
import platform
import sqlite3
import sys
import time

from . import (
    answers,
    definitions,
    insights,
    latency,
    making,
    memory,
    neighbour,
    packs,
    posting,
    processes,
    searches,
    standings,
    start_up,
    theme,
    tournament,
    uploads,
    world,
    writes,
)
from .figures import HEADING, MISSED

ROWS = {
    "ladder": searches.ladders,
    "shift": searches.locks,
    "daily": making.speed,
    "difficulty": making.difficulty,
    "theme": theme.measure,
    "solve": start_up.measure,
    "answers": answers.measure,
    "postgres": processes.measure,
    "writes": writes.measure,
    "latency": latency.measure,
    "posting": posting.measure,
    "standings": standings.measure,
    "tournament": tournament.measure,
    "insights": insights.measure,
    "world": world.measure,
    "memory": memory.measure,
    "definitions": definitions.measure,
    "packs": packs.measure,
    "packs-years": packs.five_years,
    "upload": uploads.measure,
    "neighbour": neighbour.measure,
    "latency-recaps": latency.measure_with_recaps,
    "posting-recaps": posting.measure_with_recaps,
    "posting-postgres": posting.measure_two_processes,
    "posting-shared": posting.measure_following,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)}")
    rows = parser.parse_args().rows or list(ROWS)
    if unknown := [row for row in rows if row not in ROWS]:
        parser.error(f"there is no row {unknown[0]}; choose from {', '.join(ROWS)}")
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n\n{HEADING}"
    )
    missed = 0
    for row in rows:
        began, measure = time.monotonic(), ROWS[row]
        lines = asyncio.run(measure()) if inspect.iscoroutinefunction(measure) else list(measure())
        print(f"\n{row} ({time.monotonic() - began:.0f} s)", *lines, sep="\n", flush=True)
        missed += sum(getattr(line, "verdict", None) == MISSED for line in lines)
    print(f"\n{missed} missed")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
