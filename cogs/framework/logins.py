"""Discord takes one login from each bucket of shards every five seconds, from all processes."""

import asyncio
import time
from contextlib import suppress

import aiohttp
import discord

from bot.storage.turns import Limit, Turns

# With some to spare, for a login that is slow on its way.
_SECONDS_APART = 5.5
_SECONDS_TO_CONNECT = 10


class Logins:
    """discord.py gives up on a connection that waits a minute, and the line may be longer."""

    def __init__(self, bot: discord.AutoShardedClient, turns: Turns) -> None:
        self._bot, self._turns = bot, turns
        self._buckets: int | None = None
        self._due_at: dict[int, float] = {}

    async def wait_to_connect(self, shard_id: int) -> None:
        """A turn of no length measures the line. If that is short, the connection can wait."""
        bucket = await self._bucket_of(shard_id)
        if (await self._turns.take(bucket._replace(seconds=0))).wait > _SECONDS_TO_CONNECT:
            await asyncio.sleep(await self._seconds_to_turn(shard_id) - _SECONDS_TO_CONNECT)

    async def wait_to_log_in(self, shard_id: int) -> None:
        """If this is cancelled, the next connection keeps the turn."""
        await asyncio.sleep(await self._seconds_to_turn(shard_id))
        del self._due_at[shard_id]

    async def _seconds_to_turn(self, shard_id: int) -> float:
        if (left := self._due_at.get(shard_id, 0) - time.monotonic()) > 0:
            return left
        turn = await self._turns.take(await self._bucket_of(shard_id))
        self._due_at[shard_id] = time.monotonic() + turn.wait
        return turn.wait

    async def _bucket_of(self, shard_id: int) -> Limit:
        if shard_id and not self._buckets:
            # Most bots have one bucket. The next login asks again.
            with suppress(discord.GatewayNotFound, aiohttp.ClientError, OSError):
                self._buckets = (await self._bot.fetch_session_start_limits()).max_concurrency
        # Not shown: a name in the database.
        return Limit(f"logins {shard_id % (self._buckets or 1)}", 1, _SECONDS_APART)
