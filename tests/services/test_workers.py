import asyncio
import threading

from bot.services.workers import Workers


async def test_background_jobs_take_turns_and_leave_threads_for_players():
    workers, release, started = Workers(), threading.Event(), []

    def job(number):
        started.append(number)
        release.wait()
        return 1 // number

    jobs = asyncio.gather(
        *(workers.in_background(n, job, n) for n in range(8)), return_exceptions=True
    )
    try:
        while not started:
            await asyncio.sleep(0.01)
        assert await workers.in_thread(None, list, started) == [0]
    finally:
        release.set()
    failure, *results = await jobs
    assert isinstance(failure, ZeroDivisionError) and results == [1, 0, 0, 0, 0, 0, 0]
    workers.close()
