"""Answering a plain message in a DM with the bot, where everything is private already."""

from contextlib import suppress

import discord

from bot.errors import Refusal
from cogs.framework.bot_base import BotBase
from cogs.framework.limits import quarantine
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Screen


class DirectReply(Reply):
    in_dm = True

    def __init__(self, bot: BotBase, message: discord.Message) -> None:
        super().__init__(bot, message.author, None, message.channel.id)
        self._channel = message.channel

    async def show(self, screen: Screen, *, public: bool = False) -> None:
        message = screen.as_new(self.language, self.bot.tiles.for_reader(self.user.id))
        with suppress(Refusal):  # In quarantine, there is no way to tell them.
            async with quarantine.watching(self.bot.runtime):
                await self._channel.send(**message)

    async def refuse(self, screen: Screen) -> None:
        await self.show(screen)
