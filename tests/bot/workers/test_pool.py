import asyncio
import os
import sys
import time
from operator import truediv
from subprocess import PIPE

import psutil
import pytest

from bot.errors import Refusal
from bot.puzzles.game import check_length
from bot.puzzles.games import GAMES
from bot.workers import pool
from tests.loopback import until


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_a_worker_outlives_errors_and_ends_when_idle(monkeypatch):
    pid = await pool.run(60, os.getpid)
    with pytest.raises(Refusal, match="letters"):
        await pool.run(60, check_length, GAMES["ladder"], 99)
    with pytest.raises(ZeroDivisionError):
        await pool.run(60, truediv, 1, 0)
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0.01)
    assert await pool.run(60, os.getpid) == pid
    await until(lambda: has_ended(pid))


async def test_a_hang_or_a_crash_harms_no_other_job(tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    healthy = asyncio.create_task(pool.run(60, fifo.read_text))
    lost = pool.run(0.05, time.sleep, 600), pool.run(60, os._exit, 3)
    outcomes = await asyncio.gather(*lost, return_exceptions=True)
    await asyncio.to_thread(fifo.write_text, "well")
    assert list(map(type, outcomes)) == [TimeoutError, ChildProcessError]
    assert await healthy == "well"


async def test_a_worker_ends_when_its_job_is_cancelled():
    pid = await pool.run(60, os.getpid)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(pool.run(600, time.sleep, 600), 0.05)
    await until(lambda: has_ended(pid))


@pytest.mark.parametrize("end", ["os.kill(os.getpid(), 9)", "sys.exit()"])
async def test_busy_and_idle_workers_end_quietly_with_the_bot(end):
    script = f"""if True:
        import asyncio, os, sys, time
        from bot.workers import pool

        async def main():
            print(*await asyncio.gather(*(pool.run(60, os.getpid) for _ in "ab")), flush=True)
            busy = asyncio.create_task(pool.run(600, time.sleep, 600))
            await asyncio.sleep(0.05)
            {end}

        asyncio.run(main())"""
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", script, stdout=PIPE, stderr=PIPE
    )
    pids, log = await asyncio.wait_for(bot.communicate(), 60)
    assert len(pids.split()) == 2 and b"Traceback" not in log
    await until(lambda: all(has_ended(int(pid)) for pid in pids.split()))
