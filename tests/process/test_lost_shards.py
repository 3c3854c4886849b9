import asyncio
from contextlib import nullcontext, suppress
from types import SimpleNamespace

from bot.cli import live


async def test_a_bot_that_swallows_a_cancel_still_ends_when_it_loses_its_shards(monkeypatch):
    listeners, never = [], asyncio.Event().wait

    async def start(_):
        listeners[0](None)
        with suppress(asyncio.CancelledError):
            await never()
        await never()

    db = SimpleNamespace(listen=lambda _, listener: listeners.append(listener))
    bot = SimpleNamespace(runtime=SimpleNamespace(db=db), start=start, wait_until_ready=never)
    monkeypatch.setattr(live, "create_bot", lambda _: nullcontext(bot))
    running = asyncio.create_task(live._run_until_shards_are_lost(None, "", asyncio.Event()))
    await asyncio.wait([running], timeout=20)
    assert running.done() and running.result()
