import asyncio
from contextlib import nullcontext, suppress
from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock

from bot.cli import live
from bot.cli.monitoring import Monitoring
from bot.db.events import ShardsLost


async def test_a_bot_that_swallows_a_cancel_still_ends_when_it_loses_its_shards(monkeypatch):
    listeners, never = {}, asyncio.Event().wait

    async def start(_):
        listeners[ShardsLost](None)
        with suppress(asyncio.CancelledError):
            await never()
        await never()

    db = SimpleNamespace(listen=lambda kind, listener: listeners.update({kind: listener}))
    bot = MagicMock(runtime=SimpleNamespace(db=db), start=start, wait_until_ready=never)
    bot.rate_limiter = AsyncMock()
    monkeypatch.setattr(live, "create_bot", lambda _: nullcontext(bot))
    monkeypatch.setattr(live.gateway, "guard", lambda _: None)
    running = asyncio.create_task(live.run_one_bot(None, "", asyncio.Event(), Monitoring()))
    await asyncio.wait([running], timeout=20)
    assert running.done() and running.result()
