"""Plain messages in a DM with the bot: answers, commands and everything else."""

import re

import discord
from discord.ext import commands

from bot.errors import Refusal
from bot.i18n import Message
from bot.puzzles.typed import narrowed
from bot.runtime.cooldowns import INTRODUCTIONS
from bot.services.daily import days, shared
from bot.services.play import direct_answers, playing
from bot.services.play.direct_answers import Reading
from cogs.framework import typed_commands
from cogs.framework.base import BaseCog
from cogs.framework.direct_reply import DirectReply
from cogs.framework.places import is_offered
from cogs.framework.replies import SERVERS_ONLY
from cogs.framework.typed_commands import Command
from cogs.ui import boards, direct

_LONGEST_READ = 1000


class Direct(BaseCog):
    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild or message.author.bot or message.is_system():
            return
        reply = DirectReply(self.bot, message)
        text = re.sub(r"^\s*<@!?\d+>", "", narrowed(message.content[:_LONGEST_READ])).strip()
        prefix = narrowed(self.bot.settings.prefix or "")
        unprefixed = text.removeprefix(prefix)
        is_prefixed = prefix and typed_commands.find(self.bot.tree, unprefixed)[0]
        await reply.answer_with(self._hear(reply, unprefixed if is_prefixed else text))

    async def _hear(self, reply: DirectReply, text: str) -> None:
        command, rest = typed_commands.find(self.bot.tree, text)
        meant = await direct_answers.meant_by(self.runtime, reply.player, text, reply.language)
        offered = command and is_offered(command, in_dm=True)
        # "hint hunt hurt" is a route, and so is "race" where there are no races.
        if meant.surely and not (offered and (meant.surely.refused or not rest)):
            await self._play(reply, meant.surely, text)
        elif command and offered:
            await self._obey(reply, command, rest)
        elif command and not meant.perhaps:
            raise Refusal(SERVERS_ONLY)
        else:
            await self._guide(reply, meant.perhaps)

    async def _play(self, reply: DirectReply, reading: Reading, text: str) -> None:
        position = await (
            playing.look(self.runtime, reading.context)
            if reading.settled
            else playing.answer(self.runtime, reading.context, text)
        )
        await reply.show(boards.board(position))

    async def _obey(self, reply: DirectReply, command: Command, rest: str) -> None:
        try:
            options = await typed_commands.parse(reply, command, rest if command.parameters else "")
        except typed_commands.Misused as misused:
            raise Refusal(Message("Try it like this: {usage}", usage=misused.usage)) from None
        await typed_commands.invoke(reply, command, options)

    async def _guide(self, reply: DirectReply, perhaps: list[Reading]) -> None:
        post = None
        if self.runtime.cooldowns.try_spend(INTRODUCTIONS, reply.user.id):
            day = await shared.today(self.runtime, reply.daily_language)
            post = await days.daily_post(self.runtime, day.series_id, day.number)
        await reply.show(direct.guidance(post, perhaps))
