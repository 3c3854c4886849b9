"""Sending a message exactly once, within Discord's rate limit."""

import asyncio
import hashlib
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import discord

from bot.core.outbox import outbox
from bot.core.outbox.deliveries import Delivery
from cogs.framework.bot_base import BotBase
from cogs.framework.delivery import post_ids
from cogs.framework.permissions import missing
from cogs.framework.screens.screen import Card, Screen
from cogs.framework.threads import reopening

SLOW_AFTER = 1
# Covers a clock that differs from Discord's, and an earlier attempt that was still on its way.
_LOOK_BACK_SECONDS = 300
_MESSAGES_SEARCHED = 1000
_TO_READ = discord.Permissions(view_channel=True, read_message_history=True)


class Sender:
    """Serves one attempt at one delivery."""

    def __init__(self, bot: BotBase, delivery: Delivery, on_slow: Callable[[], None]) -> None:
        self._bot, self._delivery, self._on_slow = bot, delivery, on_slow
        self.post_id = delivery.post_id
        self.language = bot.public_language(delivery.guild_id)
        self._timer: asyncio.TimerHandle | None = None

    async def pace(self) -> None:
        """Wait until one more request is allowed. Only the time after that can make it slow."""
        self.stop_timing()
        await self._bot.rate_limiter.pace()
        self._timer = asyncio.get_running_loop().call_later(SLOW_AFTER, self._on_slow)

    def stop_timing(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def find_earlier(
        self, screen: Screen, channel_id: int | None = None
    ) -> discord.Message | None:
        """The message from an attempt whose outcome was never learned."""
        delivery = self._delivery
        if not delivery.attempted_at or not (channel_id := delivery.attempted_in or channel_id):
            return None
        known = self._bot.get_channel(channel_id)
        if isinstance(known, discord.TextChannel) and missing(known, _TO_READ):
            return None
        channel = self._bot.get_partial_messageable(channel_id)
        since = datetime.fromtimestamp(delivery.attempted_at - _LOOK_BACK_SECONDS, UTC)
        await self.pace()
        try:
            async for each in channel.history(after=since, limit=_MESSAGES_SEARCHED):
                if each.author == self._bot.user and post_ids.is_post_of(delivery, screen, each):
                    return each
        except (discord.NotFound, discord.Forbidden) as error:
            # Discord may shut the bot out of a thread for good, and the post has other places.
            if isinstance(error, discord.Forbidden) and isinstance(known, discord.TextChannel):
                raise
        return None

    async def send_once(
        self, channel_id: int, screen: Screen, *, pinging: discord.AllowedMentions | None = None
    ) -> discord.Message:
        """The nonce stops a quick repeat. The stored attempt and the history stop a late one."""
        if earlier := await self.find_earlier(screen, channel_id):
            return earlier
        await outbox.attempting(self._bot.runtime, self._delivery, channel_id)
        return await self.send(channel_id, screen, pinging=pinging)

    async def send(
        self, channel_id: int, screen: Screen, *, pinging: discord.AllowedMentions | None = None
    ) -> discord.Message:
        """With its nonce and its post id, but no record. A delivery needs `send_once`."""
        delivery = self._delivery
        # A retry may follow an upgrade, so how the nonce is made must never change.
        what = f"{delivery.guild_id} {channel_id} {delivery.subject} {delivery.id}"
        await self.pace()
        return await self._bot.get_partial_messageable(channel_id).send(
            **screen.with_post_id(self.post_id).as_new(self.language, self._bot.tiles.emojis),
            nonce=hashlib.sha256(what.encode()).hexdigest()[:25],
            allowed_mentions=pinging or discord.AllowedMentions.none(),
        )

    async def edit(
        self, channel_id: int, message_id: int, screen: Screen, post_id: str | None
    ) -> bool:
        """False if the message is gone. With no `post_id`, it keeps its buttons and so its id."""
        if post_id:
            parts = screen.with_post_id(post_id).as_edit(self.language, self._bot.tiles.emojis)
        else:
            parts = screen.as_edit(self.language, self._bot.tiles.emojis)
            del parts["view"]
        return await self._edit(channel_id, message_id, parts)

    async def edit_card(self, channel_id: int, message_id: int, card: Card) -> bool:
        """The same, but its text and mentions stay too."""
        embed = Screen(card).as_edit(self.language, self._bot.tiles.emojis)["embed"]
        # discord.py adds the bot's default only to an edit that has content.
        parts = {"embed": embed, "allowed_mentions": discord.AllowedMentions.none()}
        return await self._edit(channel_id, message_id, parts)

    async def _edit(self, channel_id: int, message_id: int, parts: dict[str, Any]) -> bool:
        message = self._bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        await self.pace()
        with suppress(discord.NotFound):
            await reopening(self._bot, channel_id, lambda: message.edit(**parts))
            return True
        return False
