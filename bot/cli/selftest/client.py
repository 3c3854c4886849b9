"""The bot as the self-test runs it: its own intents, limits and commands, but no database."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import aiohttp
import discord
from discord.ext import commands

from bot.app import COGS, Doublets
from bot.config import Settings
from cogs.framework.bot_base import BotBase
from cogs.framework.commands import registration
from cogs.framework.limits import gateway
from cogs.play.commands import Play


class Client(Doublets):
    def __init__(self, settings: Settings, scratch: Path) -> None:
        """The database is never opened. `scratch` takes the note of a ban, which goes beside it."""
        elsewhere = {"database": scratch / "unused", "database_url": None, "shard_ids": None}
        super().__init__(settings.model_copy(update=elsewhere))
        gateway.guard(self)
        self.on_press: Callable[[discord.Interaction], Awaitable[None]] | None = None
        self.had_via: list[bool] = []
        """For each response to a request with the token."""
        self.rate_limiter.trace.on_request_end.append(self._note_via)
        self._connection_task: asyncio.Task[None] | None = None

    async def _note_via(
        self, _: aiohttp.ClientSession, __: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        if request.response.ok and "Authorization" in request.headers:
            self.had_via.append("Via" in request.response.headers)

    async def setup_hook(self) -> None:
        """No cog runs."""

    async def commands_to_register(self) -> list[dict[str, Any]]:
        """The cogs are loaded only for a moment, as their handlers need the database."""
        try:
            for cog in COGS:
                if cog.__cog_app_commands__ or issubclass(cog, commands.GroupCog | Play):
                    await self.add_cog(cog(self), override=True)
            return registration.wanted(self)
        finally:
            for name in [*self.cogs]:
                await self.remove_cog(name)

    async def connect_to(self, guild_id: int, shards: int) -> None:
        """Only that server's shard, so it costs one login however large the bot is."""
        self.shard_count, self.shard_ids = shards, [(guild_id >> 22) % shards]
        self._connection.shard_ids = self.shard_ids
        running = self._connection_task = asyncio.create_task(self.connect())
        ready = asyncio.create_task(self.wait_until_ready())
        try:
            await asyncio.wait([running, ready], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
                raise ConnectionError
        except BaseException:
            ready.cancel()
            running.cancel()  # Or it would go on spending logins.
            raise

    async def launch_shards(self) -> None:
        await BotBase.launch_shards(self)

    async def launch_shard(self, gateway: Any, shard_id: int, *, initial: bool = False) -> None:
        """The bot's queue of logins is in the database."""
        await BotBase.launch_shard(self, gateway, shard_id, initial=initial)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await BotBase.before_identify_hook(self, shard_id, initial=initial)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if self.on_press:
            await self.on_press(interaction)

    async def close(self) -> None:
        """discord.py calls this when the gateway fails, but the other checks need the session."""
        if asyncio.current_task() is self._connection_task:
            return
        if self._connection_task:
            self._connection_task.cancel()
        await super().close()
