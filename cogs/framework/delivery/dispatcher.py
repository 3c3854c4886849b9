"""Attempting a delivery, and telling the outbox how it went."""

import asyncio
import logging
from collections.abc import Callable

import aiohttp
import discord

from bot.core.outbox import faults, outbox
from bot.core.outbox.deliveries import Delivery
from bot.core.outbox.policy import Trouble
from bot.core.servers.guilds import Guild
from bot.db.errors import OutageError
from bot.errors import Refusal
from bot.i18n import ENGLISH, Phrase
from cogs.framework.bot_base import BotBase
from cogs.framework.delivery.attempt import Attempt, trouble_of
from cogs.framework.delivery.handlers import HANDLERS
from cogs.framework.delivery.sender import Sender
from cogs.framework.limits.rate_limiter import impatient

log = logging.getLogger(__name__)

# Well inside the few minutes for which Discord remembers a nonce across discord.py's retries.
SECONDS_FOR_ONE_ATTEMPT = 45


class Dispatcher:
    def __init__(self, bot: BotBase) -> None:
        self._bot, self._runtime = bot, bot.runtime

    async def deliver(
        self, server: discord.Guild, guild: Guild, delivery: Delivery, on_slow: Callable[[], None]
    ) -> None:
        try:
            await self.attempt(server, guild, delivery, on_slow)
        except discord.RateLimited as limit:
            await outbox.wait(self._runtime, delivery, limit.retry_after)
        except OutageError:
            raise  # Not this server's trouble. The scheduler tries again.
        except Exception as error:
            await self._report(delivery, *self._diagnose(delivery, error))
        else:
            await outbox.settle(self._runtime, delivery)

    async def attempt(
        self, server: discord.Guild, guild: Guild, delivery: Delivery, on_slow: Callable[[], None]
    ) -> None:
        sender, subject = Sender(self._bot, delivery, on_slow), delivery.subject
        attempt = Attempt(self._bot, sender, server, guild, delivery)
        try:
            with impatient():
                async with asyncio.timeout(SECONDS_FOR_ONE_ATTEMPT):
                    await HANDLERS[type(subject)](attempt, subject)
        finally:
            sender.stop_timing()

    def _diagnose(self, delivery: Delivery, error: Exception) -> tuple[Trouble, Phrase]:
        match error:
            case Refusal():
                return Trouble.MENDABLE, error.message
            case discord.HTTPException():
                known = self._bot.obstacles.note(delivery.guild_id, error)
                return trouble_of(error), known or faults.DISCORD_ERROR(
                    code=error.code or error.status
                )
            case OSError() | aiohttp.ClientError():
                return Trouble.PASSING, faults.UNREACHABLE
        kind = delivery.subject.kind
        log.error("Failed to deliver a %s in server %s", kind, delivery.guild_id, exc_info=error)
        return Trouble.BUG, faults.BUG

    async def _report(self, delivery: Delivery, trouble: Trouble, cause: Phrase) -> None:
        what = (delivery.subject.kind, delivery.guild_id, cause.render(ENGLISH))
        if await outbox.fail(self._runtime, delivery, trouble, cause):
            level = logging.DEBUG if delivery.failures and trouble.is_lasting else logging.WARNING
            log.log(level, "Postponed a %s in server %s: %s", *what)
        else:
            log.warning("Dropped a %s in server %s: %s", *what)
