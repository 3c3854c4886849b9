"""One attempt at one delivery."""

from dataclasses import dataclass

import discord

from bot.core.outbox.deliveries import Delivery
from bot.core.outbox.policy import Trouble
from bot.core.runtime import Runtime
from bot.core.servers.guilds import Guild
from bot.errors import Refusal
from bot.i18n import Language
from cogs.framework.bot_base import BotBase
from cogs.framework.delivery.sender import Sender
from cogs.framework.limits import quarantine
from cogs.framework.limits.obstacles import NEEDS_2FA
from cogs.framework.permissions import why_cant_post
from cogs.framework.screens.screen import Screen

_TOO_MANY_EDITS = 30046
# Unknown channel, no access and no permission.
_SHUT_OUT = (10003, 50001, 50013)


@dataclass(frozen=True)
class Attempt:
    bot: BotBase
    sender: Sender
    server: discord.Guild
    guild: Guild
    delivery: Delivery

    @property
    def runtime(self) -> Runtime:
        return self.bot.runtime

    @property
    def language(self) -> Language:
        return self.sender.language

    async def send(self, channel_id: int, screen: Screen) -> discord.Message:
        return await self.sender.send_once(channel_id, screen)

    async def send_if_taken(self, channel_id: int, screen: Screen) -> discord.Message | None:
        """For a post that has somewhere else to go. None if Discord refuses it here."""
        try:
            return await self.send(channel_id, screen)
        except discord.HTTPException as error:
            if not trouble_of(error).is_lasting:
                raise
        return None

    async def send_dm(self, user_id: int, screen: Screen) -> None:
        async with quarantine.unless_stopped(self.runtime):
            await self.sender.pace()
            channel = await self.bot.create_dm(discord.Object(user_id))
            await self.send(channel.id, screen)

    def puzzle_channel(self) -> int:
        if cause := why_cant_post(self.server, self.guild.channel_id):
            raise Refusal(cause)
        return self.guild.channel_id or 0


def trouble_of(error: discord.HTTPException) -> Trouble:
    if error.status >= 500 or error.status in (401, 429) or error.code == _TOO_MANY_EDITS:
        return Trouble.PASSING
    if error.code == NEEDS_2FA:
        return Trouble.MENDABLE
    return Trouble.SHUT_OUT if error.code in _SHUT_OUT else Trouble.REJECTED
