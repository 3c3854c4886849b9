"""Joining and leaving servers."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any

import discord
from discord.ext import commands

from bot.core.setup import membership
from bot.db.errors import DatabaseError
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog

log = logging.getLogger(__name__)

RETRY_AFTER_A_FAILURE = 10


class Membership(BaseCog):
    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        self._shards_heard: set[int] = set()
        # discord.py has no event that carries READY's list of servers.
        parsers = bot._connection.parsers
        self._parse_ready, parsers["READY"] = parsers["READY"], self._on_new_session

    def _on_new_session(self, ready: dict[str, Any]) -> None:
        """discord.py would keep a server that the bot left while the shard was away."""
        shard_id = ready["shard"][0]
        listed = {int(guild["id"]) for guild in ready["guilds"]}
        for guild in list(self.bot.guilds):
            if guild.shard_id == shard_id and guild.id not in listed:
                self.bot._connection._remove_guild(guild)
        self._shards_heard.add(shard_id)
        self._parse_ready(ready)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("Joined server %s", guild.id)
        await self._record(membership.joined(self.runtime, guild.id))
        self.bot.dispatch("membership_recorded")

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Removed from server %s", guild.id)
        await self._record(membership.removed(self.runtime, guild.id))

    @commands.Cog.listener()
    async def on_shard_ready(self, _: int) -> None:
        await self._reconcile()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        count = len(self.bot.guilds)
        log.info("Ready in %s %s", count, "server" if count == 1 else "servers")
        await self._reconcile()
        self.bot.dispatch("membership_known")

    async def _record(self, change: Awaitable[None]) -> None:
        try:
            await change
        except DatabaseError:
            await self._reconcile()

    async def _reconcile(self) -> None:
        """Never gives up, because a live server that stays marked as removed is purged."""
        while True:
            try:
                await self._compare()
                break
            except DatabaseError as error:
                log.error("Couldn't record which servers the bot is in: %s", error)
                await asyncio.sleep(RETRY_AFTER_A_FAILURE)
            if self.bot.is_closed():  # It has lost its shards, and the process lives on.
                return
        self.bot.dispatch("membership_recorded")

    async def _compare(self) -> None:
        heard, shards = frozenset(self._shards_heard), self.bot.shard_count
        present = {guild.id for guild in self.bot.guilds}
        await membership.reconcile(
            self.runtime, present, lambda guild_id: (guild_id >> 22) % shards in heard
        )
