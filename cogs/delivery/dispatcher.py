"""Attempting a delivery, and deciding what its failure means."""

import asyncio
import logging
from collections.abc import Callable

import aiohttp
import discord

from bot.errors import Refusal
from bot.services.outbox import outbox
from bot.storage.subjects import PostDaily
from bot.storage.tables.deliveries import Delivery
from bot.storage.tables.guilds import Guild
from cogs.delivery.attempt import Attempt, is_lasting
from cogs.delivery.handlers import HANDLERS
from cogs.delivery.sender import Sender
from cogs.framework.bot_base import BotBase
from cogs.framework.brake import impatient
from cogs.framework.obstacles import NEEDS_2FA

log = logging.getLogger(__name__)

# Well inside the few minutes for which Discord remembers a nonce across discord.py's retries.
_SECONDS_FOR_ONE_ATTEMPT = 45
_RETRIES_AFTER_A_BUG = 2
# Unknown channel, no access and no permission.
_SHUT_OUT = (10003, 50001, 50013)


class Dispatcher:
    def __init__(self, bot: BotBase) -> None:
        self._bot, self._runtime = bot, bot.runtime

    async def deliver(
        self, server: discord.Guild, guild: Guild, delivery: Delivery, on_slow: Callable[[], None]
    ) -> None:
        """Settle the delivery, or postpone it with the cause."""
        sender = Sender(self._bot, on_slow)
        try:
            if not outbox.is_stale(delivery, self._runtime.now()):
                await _attempt(Attempt(self._bot, sender, server, guild, delivery))
        except discord.RateLimited as limit:
            await outbox.wait(self._runtime, delivery, limit.retry_after)
            return
        except Refusal as refusal:
            cause, lasting = str(refusal), True
        except discord.HTTPException as error:
            lasting = is_lasting(error)
            cause = self._bot.obstacles.note(guild.id, error) or (
                f"Discord answered with error {error.code or error.status}."
            )
            if lasting and not _is_worth_keeping(delivery, error):
                log.warning("Dropped a %s in server %s: %s", delivery.subject.kind, guild.id, error)
                await outbox.settle(self._runtime, delivery)
                return
        except (OSError, aiohttp.ClientError):
            cause, lasting = "I couldn't reach Discord.", False
        except Exception:
            log.exception("Failed to deliver a %s in server %s", delivery.subject.kind, guild.id)
            cause, lasting = "Something went wrong on my side.", False
            # A bug in a recap must not hold back the daily behind it.
            if (
                not isinstance(delivery.subject, PostDaily)
                and delivery.failures >= _RETRIES_AFTER_A_BUG
            ):
                await outbox.settle(self._runtime, delivery)
                return
        else:
            await outbox.settle(self._runtime, delivery)
            return
        level = logging.DEBUG if delivery.failures and lasting else logging.WARNING
        log.log(level, "Postponed a %s in server %s: %s", delivery.subject.kind, guild.id, cause)
        await outbox.postpone(self._runtime, delivery, str(cause), lasting=lasting)


async def _attempt(attempt: Attempt) -> None:
    try:
        with impatient():
            async with asyncio.timeout(_SECONDS_FOR_ONE_ATTEMPT):
                await HANDLERS[type(subject := attempt.delivery.subject)](attempt, subject)
    finally:
        attempt.sender.stop_timing()


def _is_worth_keeping(delivery: Delivery, error: discord.HTTPException) -> bool:
    """A shut channel stops the daily too, so what is ahead of it may as well wait."""
    is_shut_out = isinstance(delivery.subject, outbox.IN_ORDER) and error.code in _SHUT_OUT
    return isinstance(delivery.subject, PostDaily) or is_shut_out or error.code == NEEDS_2FA
