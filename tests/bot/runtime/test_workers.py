import asyncio
import os
import threading
import time
from functools import partial
from itertools import count

import psutil
import pytest

from bot.errors import Refusal
from bot.puzzles.budget import rationed
from bot.runtime.workers import Workers


async def test_a_server_waits_only_behind_itself_and_its_line_has_an_end():
    workers, release = Workers(), threading.Event()
    flood = asyncio.gather(*(workers.in_thread(1, release.wait) for _ in range(200)))
    try:
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="earlier requests"):
            await workers.in_thread(1, len, "")
        async with asyncio.timeout(30):
            assert await workers.in_thread(2, len, "ab") == 2
    finally:
        release.set()
    assert all(await flood) and await workers.in_thread(1, len, "a") == 1
    workers.close()


async def test_one_servers_uploads_leave_a_process_for_another():
    workers = Workers()
    flood = [asyncio.create_task(workers.in_process(1, time.sleep, 60)) for _ in range(3)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="earlier requests"):
        await workers.in_process(1, len, "")
    assert await workers.in_process(2, len, "ab") == 2
    assert not any(task.done() for task in flood)
    for task in flood:
        task.cancel()
    await asyncio.wait(flood)
    workers.close()


async def test_floods_of_uploads_and_exports_hold_up_no_picture_or_daily():
    workers, release = Workers(), threading.Event()
    flood = [asyncio.create_task(workers.in_process(n, time.sleep, 60)) for n in range(8)]
    flood += [asyncio.create_task(workers.export(n, release.wait)) for n in range(8)]
    flood.append(asyncio.create_task(workers.in_background(2, release.wait)))
    try:
        await asyncio.sleep(0)
        async with asyncio.timeout(30):
            assert await workers.in_background(1, len, "ab") == 2
            assert await workers.draw_in_process(partial(bytes, 2)) == bytes(2)
        assert not any(task.done() for task in flood)
    finally:
        for task in flood:
            task.cancel()
        release.set()
        await asyncio.wait(flood)
        workers.close()


async def test_time_in_the_queue_does_not_count_against_a_job(monkeypatch):
    monkeypatch.setattr("bot.runtime.workers._PICTURE_SECONDS", 0.5)
    workers, job = Workers(), partial(time.sleep, 0.05)
    assert await asyncio.gather(*(workers.draw_in_process(job) for _ in range(50))) == [None] * 50
    workers.close()


async def test_a_picture_whose_worker_is_killed_is_drawn_again():
    workers = Workers()
    worker = psutil.Process(await workers.draw_in_process(os.getpid))
    worker.suspend()
    drawing = asyncio.create_task(workers.draw_in_process(os.getpid))
    await asyncio.sleep(0.01)
    worker.kill()
    assert await drawing != worker.pid
    workers.close()


async def test_an_upload_runs_at_the_bots_own_priority():
    workers = Workers()
    assert await workers.in_process(1, os.nice, 0) == os.nice(0)
    workers.close()


async def test_searches_end_when_the_budget_is_spent_and_each_still_gets_a_try(monkeypatch):
    monkeypatch.setattr("bot.puzzles.budget.thread_time", map(float, count()).__next__)

    def search():
        return [len(list(rationed(range(100)))) for _ in range(5)]

    workers = Workers()
    assert await workers.in_thread(1, search) == [2, 1, 1, 1, 1]
    assert search() == [100] * 5
    workers.close()
