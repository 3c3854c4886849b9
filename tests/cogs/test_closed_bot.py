"""A bot that has lost its shards is closed, but its process lives on."""

import asyncio
from unittest.mock import AsyncMock, MagicMock

from bot.db.errors import PostgresError
from cogs.setup import membership


async def test_it_stops_trying_the_database(monkeypatch):
    monkeypatch.setattr(membership, "RETRY_AFTER_A_FAILURE", 0)
    bot, database = MagicMock(guilds=[]), AsyncMock(side_effect=PostgresError("closed"))
    bot.runtime.now, bot.runtime.db.read, bot.runtime.db.write = lambda: 0.0, database, database
    bot.is_closed = lambda: database.await_count >= 3
    listeners = dict(membership.Membership(bot).get_listeners())
    await asyncio.wait_for(listeners["on_ready"](), 5)
    assert database.await_count == 3
