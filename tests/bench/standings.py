"""Leaderboards, stats and the scheduler's tick as the database grows."""

import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.puzzles.modes import DAILY
from bot.runtime.cooldowns import Cooldowns
from bot.runtime.runtime import Runtime
from bot.services.outbox import outbox
from bot.services.play.generation import make_puzzle
from bot.services.rankings import standings, stats
from bot.services.servers import housekeeping
from bot.storage.sqlite import backups
from bot.storage.subjects import PostDaily
from bot.storage.tables import deliveries, guilds
from bot.storage.tables.guilds import Guild
from bot.storage.tables.members import Member

from .figures import duration, mebibytes, note, slow_down, timed
from .history import FIRST_PLAYER, NOW, Past, new_database, write_history

BIG_SERVER = 1 << 58
KEENEST = Member(BIG_SERVER, FIRST_PLAYER, "Player 0")
THREE_YEARS, THREE_MONTHS = 1095, 91
PLAYERS, OTHERS, RESULTS = 5000, 9999, 5_000_000
_ROUNDS = 41
_SUMMED_AFRESH = """SELECT user_id, sum(points), sum(ace) FROM results WHERE series_id = ?
    GROUP BY user_id ORDER BY 2 DESC, 3 DESC"""


def _board(period):
    return lambda runtime: standings.leaderboard(runtime, KEENEST, None, period)


def _stats(runtime):
    runtime.cooldowns = Cooldowns()  # No player may ask as often as this does.
    return stats.of_member(runtime, KEENEST, KEENEST)


READS = {
    "all-time leaderboard": _board("all"),
    "month's leaderboard": _board("month"),
    "week's leaderboard": _board("week"),
    "stats": _stats,
    "scheduler's tick": outbox.due,
}


def _write(path, others, days):
    big = Past(BIG_SERVER, days=days, players=PLAYERS, one_day_in=10)
    small = [
        Past(BIG_SERVER + (n << 22), days=28, players=13, one_day_in=2)
        for n in range(1, others + 1)
    ]
    now = NOW.timestamp()
    with new_database(path) as db:
        write_history(db, [big, *small])
        # As in life, a few servers have removed the bot and a few have a post that is failing.
        for server in small[::50]:
            guilds.mark_removed(db, server.id, now)
        for server in small[1::100]:
            post = PostDaily(server.days, NOW.date().isoformat())
            deliveries.enqueue(db, server.id, post, now + 600)
        return db.execute("SELECT count(*) FROM results").fetchone()[0]


async def _race(read, *runtimes, rounds=_ROUNDS):
    times = [[] for _ in runtimes]
    for _ in range(rounds):
        for runtime, taken in zip(runtimes, times, strict=True):
            began = time.perf_counter()
            await read(runtime)
            taken.append(time.perf_counter() - began)
    return list(map(median, times))


async def _check_against_results(runtime):
    rows = await runtime.db.read(lambda db: db.execute(_SUMMED_AFRESH, (BIG_SERVER,)).fetchall())
    sums = {player: (points, aces) for player, points, aces in rows}
    board, descending = await _board("all")(runtime), list(sums.values())
    assert len(sums) == PLAYERS and board.pages == PLAYERS // 10
    assert [(row.points, row.tiebreak) for row in board.rows] == descending[:10]
    assert (board.own.points, board.own.tiebreak) == sums[KEENEST.user_id]
    for row in (*board.rows, board.own):
        player = FIRST_PLAYER + int(str(row.name).split()[-1])
        score = row.points, row.tiebreak
        assert (row.rank, score) == (descending.index(score) + 1, sums[player])


async def measure():
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        runtimes, counts = [], []
        sizes = (OTHERS, THREE_YEARS), (round(OTHERS / 10), THREE_YEARS), (OTHERS, THREE_MONTHS)
        for others, days in sizes:
            runtime = Runtime(folder / f"{others}-{days}.db", NOW.timestamp)
            counts.append(_write(runtime.db.location, others, days))
            await runtime.open()
            stack.push_async_callback(runtime.close)
            await _check_against_results(runtime)
            runtimes.append(runtime)
        full, tenth, young = runtimes
        assert counts[0] >= RESULTS, counts
        lines = []
        for work, read in READS.items():
            assert await read(full) == await read(tenth)
            lines.append(slow_down(work, *await _race(read, full, tenth), "1,000 others", "<= 1.5"))
        times = await _race(_board("all"), full, young)
        lines.append(slow_down("all-time leaderboard at 3 years", *times, "at 3 months", "<= 2"))
        [making] = await _race(
            lambda runtime: make_puzzle(runtime, Guild(BIG_SERVER), DAILY, "ladder", "normal"),
            full,
        )
        [sweeping] = await _race(housekeeping.sweep, full, rounds=3)
        backing_up, _ = timed(backups.rotate, full.db.location, folder, 1, full.now())
        return [
            *lines,
            note(f"{counts[0]:,} results in {mebibytes(full.db.location.stat().st_size)}"),
            note(f"a ladder that avoids 3 years of others: {duration(making)}"),
            note(f"the hourly sweep, with nothing to delete: {duration(sweeping)}"),
            note(f"the daily backup and its check: {duration(backing_up)}"),
        ]
