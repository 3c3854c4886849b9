"""The workshop's real process. Other tests run its jobs in threads."""

import asyncio
import os
import subprocess
import sys
import time
from functools import partial
from operator import attrgetter, truediv

import psutil
import pytest

from bot.errors import Refusal
from bot.puzzles.game import check_length
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.runtime.runtime import Runtime
from bot.runtime.workshop_jobs import WorkshopError
from bot.storage.tables import word_lists
from bot.storage.tables.word_lists import LexiconKey
from bot.words.edits import Edits
from tests.loopback import until


@pytest.fixture
async def runtime(location, real_workshop):
    runtime = Runtime(location, lambda: 0.0)
    await runtime.open()
    yield runtime
    await runtime.close()


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_one_process_of_low_priority_has_each_servers_words_and_outlives_errors(
    runtime, monkeypatch
):
    workshop, listed = runtime.workshop, runtime.lexicons.bundled_id
    pid = await workshop.run(1, os.getpid)
    assert psutil.Process(pid).nice() > psutil.Process().nice()
    edits = Edits(frozenset({"zzzq"}), frozenset({"cold"}))
    edits_id = await runtime.db.write(lambda db: word_lists.store_edits(db, edits))
    plain, edited = (LexiconKey(listed), 4), (LexiconKey(listed, edits_id), 4)
    for shelf, accepted in ((edited, "zzzq"), (plain, "cold"), (edited, "zzzq")):
        for word in ("zzzq", "cold"):
            found = await workshop.with_lexicon(1, shelf, Lexicon.accepts, word)
            assert found == (word == accepted)
    with pytest.raises(Refusal, match="letters"):
        await workshop.run(1, partial(check_length, GAMES["ladder"], 99))
    with pytest.raises(WorkshopError, match="ZeroDivisionError"):
        await workshop.run(1, partial(truediv, 1, 0))
    words = await workshop.with_lexicon(1, (LexiconKey(listed), 6), attrgetter("accepted"))
    assert len(words) > 10_000  # More than a pipe holds.
    assert await workshop.run(2, os.getpid) == pid


async def test_a_server_waits_only_behind_itself_and_a_death_loses_no_job(runtime, monkeypatch):
    run = runtime.workshop.run
    slow = asyncio.create_task(run(1, partial(time.sleep, 60)))
    behind = asyncio.create_task(run(1, os.getpid))
    await asyncio.sleep(0)
    async with asyncio.timeout(30):
        first = await run(2, os.getpid)
    assert not slow.done() and not behind.done()
    slow.cancel()
    assert await behind == first

    psutil.Process(first).suspend()
    waiting = asyncio.create_task(run(2, os.getpid))
    await asyncio.sleep(0.01)
    psutil.Process(first).kill()
    monkeypatch.setattr("bot.runtime.workshop._IDLE_SECONDS", 0.01)
    second = await waiting
    assert second != first
    await until(lambda: has_ended(second))


async def test_a_workshop_that_hangs_is_ended_and_its_job_fails_at_the_second_try(
    runtime, monkeypatch
):
    monkeypatch.setattr("bot.runtime.workshop._LONGEST_JOB_SECONDS", 0.02)
    with pytest.raises(WorkshopError, match="stopped"):
        await runtime.workshop.run(1, partial(time.sleep, 60))


async def test_it_ends_with_a_bot_that_is_killed():
    bot = """if True:
        import asyncio, functools, os, time
        from bot.runtime.workshop import Workshop

        async def main():
            run = Workshop(None, None).run
            print(await run(1, os.getpid), flush=True)
            asyncio.get_running_loop().call_later(0.01, os.kill, os.getpid(), 9)
            await run(1, functools.partial(time.sleep, 600))

        asyncio.run(main())"""
    with subprocess.Popen([sys.executable, "-c", bot], stdout=subprocess.PIPE) as killed:
        pid = int(killed.stdout.readline())
    await until(lambda: has_ended(pid))
