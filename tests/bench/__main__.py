"""Prints the table of docs/performance.md. Progress and details go to standard error."""

import argparse
import asyncio
import inspect
import os
import platform
import sqlite3
import sys
import time
import traceback

from . import (
    answers,
    busy,
    commands,
    dailies,
    dealing,
    latency,
    lists,
    live,
    memory,
    posting,
    ratings,
    searches,
)
from .figures import HEADING, MISSED, Figure

ROWS = {
    "commands": commands.measure,
    "busy": busy.measure,
    "answers": answers.measure,
    "posting": posting.on_sqlite,
    "posting-postgres": posting.on_postgres,
    "live-posting": live.while_posting,
    "live-answers": live.on_against_off,
    "latency": latency.measure,
    "own-lists": lists.own_lists,
    "big-lists": lists.big_lists,
    "languages": memory.five_languages,
    "english": memory.english_only,
    "upload": memory.upload,
    "servers": memory.many_servers,
    "ladder": searches.ladders,
    "shift": searches.locks,
    "daily": dailies.measure,
    "rated": dealing.measure,
}
ON_REQUEST = {"commands-alone": commands.measure_each_alone, "ratings": ratings.measure}


def run(row, measure):
    """Returns how many of its figures missed."""
    began = time.monotonic()
    lines = asyncio.run(measure()) if inspect.iscoroutinefunction(measure) else list(measure())
    figures = [line for line in lines if isinstance(line, Figure)]
    for index, figure in enumerate(figures):
        print(figure.as_markdown("" if index else f"`{row}`"), flush=True)
    notes = (f"  {line}" for line in lines if isinstance(line, str))
    print(f"{row} took {time.monotonic() - began:.0f} s", *notes, sep="\n", file=sys.stderr)
    return sum(figure.verdict == MISSED for figure in figures)


def main():
    known = ROWS | ON_REQUEST
    parser = argparse.ArgumentParser(prog="python -m tests.bench")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(known)}")
    rows = parser.parse_args().rows or list(ROWS)
    if unknown := [row for row in rows if row not in known]:
        parser.error(f"there is no row {unknown[0]}; choose from {', '.join(known)}")
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}",
        file=sys.stderr,
    )
    print(HEADING, flush=True)
    missed, failed = 0, []
    for row in rows:
        try:
            missed += run(row, known[row])
        except Exception:
            traceback.print_exc()
            failed.append(row)
    print(f"{missed} missed; failed: {', '.join(failed) or 'none'}", file=sys.stderr)
    return bool(missed or failed)


if __name__ == "__main__":
    sys.exit(main())
