"""Sending a message exactly once, within Discord's rate limit."""

import asyncio
import hashlib
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

import discord

from bot.services.outbox import outbox
from bot.storage.subjects import AnnounceNewTitle
from bot.storage.tables.deliveries import Delivery
from cogs.framework.bot_base import BotBase
from cogs.framework.permissions import missing
from cogs.ui.screen import Screen

_SLOW_AFTER = 1
# Covers a clock that differs from Discord's, and an earlier attempt that was still on its way.
_LOOK_BACK_SECONDS = 300
_MESSAGES_SEARCHED = 1000
_TO_READ = discord.Permissions(view_channel=True, read_message_history=True)


def _is_from(delivery: Delivery, embed: discord.Embed, message: discord.Message) -> bool:
    if [each.title for each in message.embeds] != [embed.title]:
        return False
    if isinstance(
        delivery.subject, AnnounceNewTitle
    ):  # A title may change hands twice in a minute.
        return message.embeds[0].description == embed.description
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    stamps = ((each.custom_id or "").partition("#")[2] for row in rows for each in row.children)
    return all(stamp in ("", str(delivery.id)) for stamp in stamps)


class Sender:
    """Serves one attempt at one delivery."""

    def __init__(self, bot: BotBase, on_slow: Callable[[], None]) -> None:
        self._bot, self._on_slow = bot, on_slow
        self.language = bot.language
        self._timer: asyncio.TimerHandle | None = None

    async def pace(self) -> None:
        """Wait for a turn to make one request. Only the time after that can make it slow."""
        self.stop_timing()
        await self._bot.brake.pace()
        self._timer = asyncio.get_running_loop().call_later(_SLOW_AFTER, self._on_slow)

    def stop_timing(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def find_earlier(self, delivery: Delivery, screen: Screen) -> discord.Message | None:
        """The message from an attempt whose outcome was never learned."""
        if not delivery.attempted_at or not delivery.attempted_in or not screen.card:
            return None
        known = self._bot.get_channel(delivery.attempted_in)
        if isinstance(known, discord.TextChannel) and missing(known, _TO_READ):
            return None
        channel = self._bot.get_partial_messageable(delivery.attempted_in)
        since = datetime.fromtimestamp(delivery.attempted_at - _LOOK_BACK_SECONDS, UTC)
        embed = screen.card.render(self.language)
        await self.pace()
        with suppress(discord.NotFound):
            async for message in channel.history(after=since, limit=_MESSAGES_SEARCHED):
                if message.author == self._bot.user and _is_from(delivery, embed, message):
                    return message
        return None

    async def send_once(
        self, delivery: Delivery, channel_id: int, screen: Screen, ping_role: int | None = None
    ) -> discord.Message:
        """The nonce stops a quick repeat. The stored attempt and the history stop a late one."""
        if earlier := await self.find_earlier(delivery, screen):
            return earlier
        await outbox.attempting(self._bot.runtime, delivery, channel_id)
        what = f"{delivery.guild_id} {channel_id} {delivery.subject} {delivery.id}"
        mentions = discord.AllowedMentions.none()
        mentions.roles = [discord.Object(ping_role)] if ping_role else False
        await self.pace()
        return await self._bot.get_partial_messageable(channel_id).send(
            **screen.as_new(self.language),
            nonce=hashlib.sha256(what.encode()).hexdigest()[:25],
            allowed_mentions=mentions,
        )

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> None:
        message = self._bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        await self.pace()
        with suppress(discord.NotFound):
            await message.edit(**screen.as_edit(self.language))
