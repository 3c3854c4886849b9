"""What the checks share: the bot, the channel, and a record of what must be deleted."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, TypeVar

import discord

from bot.cli.selftest.client import Client
from bot.cli.selftest.report import NotTried
from bot.core.outbox.deliveries import Delivery
from bot.core.outbox.subjects import Unknown
from cogs.framework.delivery.sender import Sender
from cogs.framework.screens.screen import Screen

Made = TypeVar("Made", discord.Message, discord.Thread, discord.Emoji)


@dataclass
class Trial:
    bot: Client
    guild_id: int
    channel_id: int
    began_at: float
    shards: int = 1
    may_log_in: bool = True
    tile: str | None = None
    """The markdown of a tile that was uploaded for the test."""
    to_delete: dict[int, Callable[[], Awaitable[object]]] = field(default_factory=dict)
    """How to delete each thing that was made, by its id."""
    in_flight: set[asyncio.Task[Any]] = field(default_factory=set)
    posted_in: set[int] = field(default_factory=set)

    @property
    def channel(self) -> discord.TextChannel:
        """With its permissions, which only the gateway tells."""
        found = self.bot.get_channel(self.channel_id) if self.bot.is_ready() else None
        if not isinstance(found, discord.TextChannel) or found.guild.unavailable:
            raise NotTried("it needs the login.")
        return found

    async def make(self, request: Coroutine[Any, Any, Made]) -> Made:
        """The request outlives a timeout or Ctrl-C, so that what it makes is known."""

        async def recorded() -> Made:
            made = await request
            self.to_delete[made.id] = made.delete
            return made

        self.in_flight.add(task := asyncio.create_task(recorded()))
        task.add_done_callback(self.in_flight.discard)
        return await asyncio.shield(task)

    def sender(self) -> Sender:
        """For one post, with a nonce and a post id of its own, as if it had been tried before."""
        now = self.began_at
        delivery = Delivery(secrets.randbits(48), self.guild_id, Unknown(), now, now, 0, now)
        return Sender(self.bot, delivery, on_slow=lambda: None)

    async def send(
        self, screen: Screen, sender: Sender | None = None, to: int | None = None
    ) -> discord.Message:
        channel_id = to or self.channel_id
        self.posted_in.add(channel_id)
        return await self.make((sender or self.sender()).send(channel_id, screen))

    async def as_stored(self, message: discord.Message) -> discord.Message:
        return await message.channel.fetch_message(message.id)
