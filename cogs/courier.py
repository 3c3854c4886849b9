"""Carrying out each kind of delivery. Every one is safe to repeat."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from bot.errors import Refusal
from bot.services import days, outbox, standings
from bot.storage.deliveries import Delivery
from bot.storage.guilds import Guild
from cogs.host import Host
from cogs.permissions import TO_POST, missing, why_cant_post
from cogs.sender import Sender
from cogs.ui import posts
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)

# Well inside the few minutes for which Discord remembers a nonce across discord.py's retries.
_SECONDS_FOR_ONE_ATTEMPT = 45
_AUTOMOD_BLOCKED = 200000


class Courier:
    def __init__(self, bot: Host) -> None:
        self._bot, self._core = bot, bot.core
        self._sender = Sender(bot)
        self._errands: dict[str, Callable[[discord.Guild, Guild, Delivery], Awaitable[None]]] = {
            "daily": self._post_daily,
            "edit": self._edit_daily,
            "share": self._post_share,
            "welcome": self._post_welcome,
            "notice": self._tell_moderators,
        }

    async def deliver(self, server: discord.Guild, guild: Guild, delivery: Delivery) -> None:
        """Settle the delivery, or postpone it with the cause."""
        try:
            # A daily's fate decides streaks, so it is looked into however late that is.
            if delivery.kind == "daily" or self._core.now() < delivery.expires_at:
                async with asyncio.timeout(_SECONDS_FOR_ONE_ATTEMPT):
                    await self._errands[delivery.kind](server, guild, delivery)
        except Refusal as refusal:
            cause, lasting = str(refusal), True
        except discord.HTTPException as error:
            lasting = error.status < 500 and error.status != 429
            cause = f"Discord answered with error {error.code or error.status}."
            if error.code == _AUTOMOD_BLOCKED:
                cause = "AutoMod blocked the post. Exempt my role from its rules."
            if lasting and delivery.kind != "daily":
                log.warning("Dropped a %s in server %s: %s", delivery.kind, guild.id, error)
                await outbox.settle(self._core, delivery)
                return
        except (OSError, aiohttp.ClientError):
            cause, lasting = "I couldn't reach Discord.", False
        except Exception:
            log.exception("Failed to deliver a %s in server %s", delivery.kind, guild.id)
            cause, lasting = "Something went wrong on my side.", False
        else:
            await outbox.settle(self._core, delivery)
            return
        level = logging.DEBUG if delivery.failures and lasting else logging.WARNING
        log.log(level, "Postponed a %s in server %s: %s", delivery.kind, guild.id, cause)
        await outbox.postpone(self._core, delivery, cause, lasting=lasting)

    async def _post(
        self, server: discord.Guild, guild: Guild, delivery: Delivery, screen: Screen
    ) -> discord.Message:
        if cause := why_cant_post(server, guild.channel_id):
            raise Refusal(cause)
        return await self._sender.send_once(delivery, guild.channel_id or 0, screen)

    async def _post_daily(self, server: discord.Guild, guild: Guild, delivery: Delivery) -> None:
        post = await days.daily_post(self._core, guild.id, int(delivery.subject.split(":")[0]))
        if not post or post.day.message_id:
            return
        screen = posts.daily(post)
        if self._core.now() < post.day.closes_at and not guild.paused:
            message = await self._post(server, guild, delivery, screen)
        elif earlier := await self._sender.find_earlier(delivery, screen):
            message = earlier
        else:
            await days.discard_unposted(self._core, guild.id)
            return
        at = message.created_at.timestamp()
        await days.record_post(self._core, post.day, message.channel.id, message.id, at)
        log.info("Posted day %s in server %s", post.day.number, guild.id)

    async def _edit_daily(self, server: discord.Guild, guild: Guild, delivery: Delivery) -> None:
        post = await days.daily_post(self._core, guild.id, int(delivery.subject))
        if post and post.day.channel_id and post.day.message_id:
            await self._sender.edit(post.day.channel_id, post.day.message_id, posts.daily(post))

    async def _post_share(self, server: discord.Guild, guild: Guild, delivery: Delivery) -> None:
        if card := await standings.share_card(self._core, *map(int, delivery.subject.split(":"))):
            await self._post(server, guild, delivery, posts.share(card))

    async def _post_welcome(self, server: discord.Guild, guild: Guild, delivery: Delivery) -> None:
        if channel := _first_usable(server.system_channel, *server.text_channels):
            await self._sender.send_once(delivery, channel.id, posts.welcome())

    async def _tell_moderators(
        self, server: discord.Guild, guild: Guild, delivery: Delivery
    ) -> None:
        if not guild.fault:
            return
        channel: discord.abc.Snowflake | None
        channel = _first_usable(server.public_updates_channel, server.system_channel)
        if not channel:
            await self._sender.pace()
            channel = await self._bot.create_dm(discord.Object(server.owner_id or 0))
        notice = posts.fault_notice(server.name, guild.fault)
        await self._sender.send_once(delivery, channel.id, notice)


def _first_usable(*channels: discord.TextChannel | None) -> discord.TextChannel | None:
    return next((each for each in channels if each and not missing(each, TO_POST)), None)
