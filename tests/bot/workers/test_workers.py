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
from bot.puzzles.lexicon import Lexicon
from bot.workers.workers import Workers
from tests.support.words import english_lexicon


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
    monkeypatch.setattr("bot.workers.workers.PICTURE_SECONDS", 0.5)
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


async def test_a_stuck_picture_holds_up_no_other(monkeypatch):
    monkeypatch.setattr("bot.workers.workers.SLOW_WORKER_SECONDS", 0.01)
    workers = Workers()
    stuck = asyncio.create_task(workers.draw_in_process(partial(time.sleep, 60)))
    await asyncio.sleep(0)
    assert await workers.draw_in_process(partial(bytes, 2)) == bytes(2)
    assert not stuck.done()
    stuck.cancel()
    await asyncio.wait([stuck])
    workers.close()


async def test_an_upload_gives_way_a_little_and_a_posts_picture_does_not():
    workers = Workers()
    assert await workers.in_process(1, os.nice, 0) == min(os.nice(0) + 5, 19)
    assert await workers.draw_in_process(partial(os.nice, 0)) == os.nice(0)
    workers.close()


async def test_jobs_on_large_lists_take_turns_and_leave_threads_for_the_rest(monkeypatch):
    monkeypatch.setattr("bot.workers.workers.SLOW_JOB_SECONDS", 60)
    workers, release, begun = Workers(), threading.Event(), []

    def search(_, server):
        begun.append(server)
        release.wait()

    large = english_lexicon(8)
    flood = asyncio.gather(*(workers.in_thread(n, search, large, n) for n in range(20)))
    try:
        async with asyncio.timeout(30):
            while not begun:
                await asyncio.sleep(0.01)
            assert await workers.in_thread(20, Lexicon.accepts, english_lexicon(4), "cold")
        assert begun == [0]
    finally:
        release.set()
    await flood
    assert begun == list(range(20))
    workers.close()


async def test_searches_end_when_the_budget_is_spent_and_each_still_gets_a_try(monkeypatch):
    monkeypatch.setattr("bot.puzzles.budget.thread_time", map(float, count()).__next__)

    def search():
        return [len(list(rationed(range(100)))) for _ in range(5)]

    workers = Workers()
    assert await workers.in_thread(1, search) == [2, 1, 1, 1, 1]
    assert search() == [100] * 5
    workers.close()
