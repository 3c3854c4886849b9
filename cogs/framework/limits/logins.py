"""Discord's limits on logins, which are for all processes together.

It takes one from each bucket of shards every five seconds, and resets the token of a bot that
uses up the day's allowance.
"""

import asyncio
import logging
import time
from contextlib import suppress

import aiohttp
import discord

from bot.db.login_queue import LoginQueue
from cogs.framework.limits.rate_limiter import impatient

log = logging.getLogger(__name__)

# With some to spare, for a login that is slow on its way.
SECONDS_APART = 5.5
_SECONDS_TO_CONNECT = 10
_SECONDS_TO_ASK = 10
_ASK_AGAIN_AFTER = 5
# The day's last logins are spread out, so that a bot that has been mended still has one.
FEW, _SECONDS_APART_WHEN_FEW = 100, 900
# Other processes may be logging in at the same moment.
NEVER_USED = 20
_NO_ANSWER = (discord.GatewayNotFound, discord.RateLimited, aiohttp.ClientError, OSError)


class Logins:
    """discord.py gives up on a connection that waits a minute, and the wait may be longer."""

    def __init__(self, bot: discord.AutoShardedClient, queue: LoginQueue) -> None:
        self._bot, self._queue = bot, queue
        self._buckets, self._left, self._reset_after = 1, 0, 0.0
        self._allowed: set[int] = set()
        self._due_at: dict[int, float] = {}
        self._put_off: dict[int, asyncio.Task[None]] = {}

    def close(self) -> None:
        for task in self._put_off.values():
            task.cancel()

    async def wait_to_connect(self, shard_id: int) -> None:
        """A booking of no length measures the queue. If that is short, the connection can wait."""
        await self._wait_for_allowance()
        self._allowed.add(shard_id)
        if await self._queue.book(shard_id % self._buckets, 0) > _SECONDS_TO_CONNECT:
            await asyncio.sleep(await self._seconds_to_slot(shard_id) - _SECONDS_TO_CONNECT)

    async def wait_to_log_in(self, shard_id: int) -> None:
        """If this is cancelled, the next connection keeps the slot."""
        if shard_id not in self._allowed:
            await self._ask_discord()
            if self._left < FEW:
                # discord.py reconnects one shard at a time, so waiting here would hold up the
                # others' resumes. On a cancel it leaves this shard down and goes on.
                self._put_off[shard_id] = asyncio.create_task(self._reconnect_later(shard_id))
                raise asyncio.CancelledError
        await asyncio.sleep(await self._seconds_to_slot(shard_id))
        del self._due_at[shard_id]
        self._allowed.discard(shard_id)
        self._left -= 1

    async def _reconnect_later(self, shard_id: int) -> None:
        await self.wait_to_connect(shard_id)
        await self._bot.shards[shard_id].reconnect()

    async def _wait_for_allowance(self) -> None:
        waited = False
        while True:
            answered = await self._ask_discord()
            if self._left >= FEW or (answered and waited and self._left > NEVER_USED):
                return
            if not answered:
                log.warning("Waiting to log in, as Discord hasn't said whether that is allowed")
                await asyncio.sleep(_ASK_AGAIN_AFTER)
                continue
            if not waited:
                log.warning(
                    "Waiting to log in, as the token has only %d logins left for the next %.1f "
                    "hours. Something may be restarting the bot again and again",
                    self._left,
                    self._reset_after / 3600,
                )
            await asyncio.sleep(min(self._reset_after + 1, _SECONDS_APART_WHEN_FEW))
            waited = True

    async def _ask_discord(self) -> bool:
        """False if it didn't answer, which leaves this process's own count."""
        with suppress(*_NO_ANSWER), impatient():
            async with asyncio.timeout(_SECONDS_TO_ASK):
                limits = await self._bot.fetch_session_start_limits()
            self._buckets, self._left = limits.max_concurrency, limits.remaining
            self._reset_after = limits.reset_after / 1000
            return True
        return False

    async def _seconds_to_slot(self, shard_id: int) -> float:
        if (left := self._due_at.get(shard_id, 0) - time.monotonic()) > 0:
            return left
        wait = await self._queue.book(shard_id % self._buckets, SECONDS_APART)
        self._due_at[shard_id] = time.monotonic() + wait
        return wait
