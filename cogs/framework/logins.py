"""Discord takes one login from each bucket of shards every five seconds, from all processes."""

import asyncio

import discord

from bot.storage.turns import Limit, Turns

# With some to spare, for a login that is slow on its way.
_SECONDS_APART = 5.5


class Logins:
    def __init__(self, bot: discord.AutoShardedClient, turns: Turns) -> None:
        self._bot, self._turns = bot, turns
        self._buckets: int | None = None

    async def wait_for_turn(self, shard_id: int) -> None:
        if shard_id and not self._buckets:
            self._buckets = (await self._bot.fetch_session_start_limits()).max_concurrency
        limit = Limit(f"logins {shard_id % (self._buckets or 1)}", 1, _SECONDS_APART)
        await asyncio.sleep((await self._turns.take(limit)).wait)
