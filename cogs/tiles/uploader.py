"""Keeps the tiles uploaded. Discord's list of the application's emojis is the only record."""

import asyncio
import logging
from functools import partial

import aiohttp
import discord

from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog
from cogs.tiles.names import TILES
from cogs.tiles.picture import draw

log = logging.getLogger(__name__)

UPLOAD_AFTER = 10
"""A start has more urgent work."""
SHORTEST_WAIT, LONGEST_WAIT = 60, 3600
_FAILURES = (discord.HTTPException, discord.RateLimited, OSError, aiohttp.ClientError)


class Uploader(BaseCog):
    """Every process reads the list, and only shard 0's adds to it. Nothing waits for either.

    No event tells of a deleted emoji, so the list is read each minute while tiles are in use.
    """

    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        self._checking: asyncio.Task[None] | None = None
        self._uploading: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._checked_at = 0.0
        self._wait = SHORTEST_WAIT

    async def cog_load(self) -> None:
        if self.bot.settings.tiles:
            self.bot.tiles.on_use = self._on_use
            self._begin_check()

    async def cog_unload(self) -> None:
        self.bot.tiles.on_use = None
        for each in (self._timer, self._checking, self._uploading):
            if each:
                each.cancel()

    def _on_use(self) -> None:
        if abs(self.runtime.now() - self._checked_at) >= SHORTEST_WAIT:
            self._begin_check()

    def _begin_check(self) -> None:
        self._checked_at = self.runtime.now()
        if not self._checking or self._checking.done():
            self._checking = asyncio.create_task(self._check())

    async def _check(self) -> None:
        try:
            missing = await self._read_list()
        except _FAILURES as error:
            log.debug("Couldn't list the tiles: %r", error)
            missing = True
        is_uploading = self._uploading and not self._uploading.done()
        if missing and self.runtime.db.shards.lead and not is_uploading:
            self._uploading = asyncio.create_task(self._keep_uploading())
        if self._timer:
            self._timer.cancel()
        wait = self._wait if missing else LONGEST_WAIT
        self._wait = min(2 * wait, LONGEST_WAIT) if missing else SHORTEST_WAIT
        self._timer = asyncio.get_running_loop().call_later(wait, self._begin_check)

    async def _read_list(self) -> bool:
        """Whether any tile is missing."""
        await self.bot.rate_limiter.pace()
        listed = await self.bot.fetch_application_emojis()
        found = {TILES[each.name]: str(each) for each in listed if each.name in TILES}
        self.bot.tiles.uploaded = found
        return len(found) < len(TILES)

    async def _keep_uploading(self) -> None:
        await asyncio.sleep(UPLOAD_AFTER)
        wait = SHORTEST_WAIT
        while True:
            try:
                return await self._upload_missing()
            except _FAILURES as error:
                log.warning("Couldn't upload the tiles, and will try in %s s: %r", wait, error)
            await asyncio.sleep(wait)
            wait = min(2 * wait, LONGEST_WAIT)

    async def _upload_missing(self) -> None:
        # An upload that seemed to fail may have worked.
        if not await self._read_list():
            return
        missing = {
            name: each for name, each in TILES.items() if each not in self.bot.tiles.uploaded
        }
        for name, tile in missing.items():
            image = await self.runtime.workers.draw(None, partial(draw, *tile))
            await self.bot.rate_limiter.pace()
            emoji = await self.bot.create_application_emoji(name=name, image=image)
            self.bot.tiles.uploaded[tile] = str(emoji)
        log.info("Uploaded %s tiles", len(missing))
