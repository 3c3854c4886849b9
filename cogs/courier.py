"""Attempting a delivery, and deciding what its failure means."""

import asyncio
import logging

import aiohttp
import discord

from bot.errors import Refusal
from bot.services import outbox
from bot.storage.deliveries import Delivery
from bot.storage.guilds import Guild
from cogs.errands import ERRANDS
from cogs.errands.errand import Errand, is_lasting
from cogs.host import Host
from cogs.sender import Sender

log = logging.getLogger(__name__)

# Well inside the few minutes for which Discord remembers a nonce across discord.py's retries.
_SECONDS_FOR_ONE_ATTEMPT = 45
_RETRIES_AFTER_A_BUG = 2
_AUTOMOD_BLOCKED = 200000


class Courier:
    def __init__(self, bot: Host) -> None:
        self._bot, self._core = bot, bot.core
        self._sender = Sender(bot)

    async def deliver(self, server: discord.Guild, guild: Guild, delivery: Delivery) -> None:
        """Settle the delivery, or postpone it with the cause."""
        try:
            # A daily's fate decides streaks, so it is looked into however late that is.
            if delivery.kind == "daily" or self._core.now() < delivery.expires_at:
                async with asyncio.timeout(_SECONDS_FOR_ONE_ATTEMPT):
                    await ERRANDS[delivery.kind](
                        Errand(self._bot, self._sender, server, guild, delivery)
                    )
        except Refusal as refusal:
            cause, lasting = str(refusal), True
        except discord.HTTPException as error:
            lasting = is_lasting(error)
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
            # A bug in a recap must not hold back the daily behind it.
            if delivery.kind != "daily" and delivery.failures >= _RETRIES_AFTER_A_BUG:
                await outbox.settle(self._core, delivery)
                return
        else:
            await outbox.settle(self._core, delivery)
            return
        level = logging.DEBUG if delivery.failures and lasting else logging.WARNING
        log.log(level, "Postponed a %s in server %s: %s", delivery.kind, guild.id, cause)
        await outbox.postpone(self._core, delivery, cause, lasting=lasting)
