"""Answering a plain message in a DM with the bot, where everything is private already."""

import discord

from cogs.framework.bot_base import BotBase
from cogs.framework.replies import Reply
from cogs.ui.screen import Screen


class DirectReply(Reply):
    in_dm = True

    def __init__(self, bot: BotBase, message: discord.Message) -> None:
        super().__init__(bot, message.author, None, message.channel.id)
        self._channel = message.channel

    async def show(self, screen: Screen, *, public: bool = False) -> None:
        await self._channel.send(**screen.as_new(self.language))

    async def refuse(self, screen: Screen) -> None:
        await self.show(screen)
