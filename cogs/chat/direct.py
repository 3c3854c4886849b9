"""Plain messages in a DM with the bot: answers, commands and everything else."""

import asyncio
import re
from collections.abc import Awaitable

import discord
from discord.ext import commands

from bot.core.chat import direct_answers
from bot.core.chat.direct_answers import Meant, Reading
from bot.core.cooldowns import INTRODUCTIONS, MESSAGES
from bot.core.play import playing
from bot.core.posting import opening, shared
from bot.errors import Refusal
from bot.hooks import Hook
from bot.i18n import Message, Text
from bot.puzzles.typed import narrowed
from cogs.chat import direct_screens, typed_buttons, typed_commands
from cogs.chat.edits import Edits, Heard
from cogs.chat.typed_commands import Command
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog
from cogs.framework.replies.contexts import is_offered
from cogs.framework.replies.direct_reply import DirectReply
from cogs.framework.replies.reply import SERVERS_ONLY
from cogs.play import boards

_LONGEST_READ = 1000
arrived = Hook[[DirectReply, str], Awaitable[Text | None]]()
"""A DM has come, even one over the limit. Whoever acts on it returns what to say of that."""


class Direct(BaseCog):
    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        self._edits = Edits()

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.edited_at and not event.guild_id:
            await self.on_message(event.message)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild or message.author.bot or message.is_system():
            return
        if not (heard := self._edits.hear(message)):
            return
        reply = DirectReply(self.bot, message)
        text = re.sub(r"^\s*<@!?\d+>", "", narrowed(message.content[:_LONGEST_READ])).strip()
        prefix = narrowed(self.bot.settings.prefix or "")
        unprefixed = text.removeprefix(prefix)
        if prefix and typed_commands.find(self.bot.tree, unprefixed)[0]:
            text = unprefixed
        admitted, notice = self.runtime.cooldowns.admit(MESSAGES, reply.user.id)
        if admitted:
            await reply.answer_with(self._hear(reply, text, heard))
            return
        await asyncio.gather(*arrived(reply, text))
        if notice:
            await reply.answer_with(reply.say(notice))

    async def _hear(self, reply: DirectReply, text: str, heard: Heard) -> None:
        done = [each for each in await asyncio.gather(*arrived(reply, text)) if each]
        request = typed_buttons.request_in(text)
        said = request.said if request else text
        meant = await direct_answers.meant_by(self.runtime, reply.player, said, reply.language)
        if done:
            await reply.show(direct_screens.done(done, _answers(meant, said)))
        elif request:
            offers = [direct_screens.offer(each) for each in _answers(meant, said)]
            await typed_buttons.press(reply, request, ask=heard is Heard.PERHAPS, others=offers)
        else:
            await self._play_or_obey(reply, text, meant, heard)

    async def _play_or_obey(
        self, reply: DirectReply, text: str, meant: Meant, heard: Heard
    ) -> None:
        command, rest = typed_commands.find(self.bot.tree, text)
        offered = command and is_offered(command, in_dm=True)
        # "hint hunt hurt" is a route, and so is the name of a command that only servers have.
        if meant.surely and not (offered and (meant.surely.refused or not rest)):
            await self._play(reply, meant.surely, text)
        elif command and command.name in typed_commands.NOT_TO_REPEAT and heard is Heard.PERHAPS:
            raise Refusal("I may have done that before your edit. Send it as a new message.")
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
        await reply.follow(position.context)
        await reply.show(boards.board(position))

    async def _obey(self, reply: DirectReply, command: Command, rest: str) -> None:
        try:
            options = await typed_commands.parse(reply, command, rest)
        except typed_commands.Misused as misused:
            if await typed_commands.help_anyway(reply, command):
                return
            raise Refusal(Message("Try it like this: {usage}", usage=misused.usage)) from None
        await typed_commands.invoke(reply, command, options)

    async def _guide(self, reply: DirectReply, perhaps: list[Reading]) -> None:
        post = None
        if self.runtime.cooldowns.try_spend(INTRODUCTIONS, reply.user.id):
            day = await shared.today(self.runtime, reply.daily_language)
            post = await opening.daily_post(self.runtime, day.series_id, day.number)
        await reply.show(direct_screens.guidance(post, perhaps))


def _answers(meant: Meant, text: str) -> list[Reading]:
    """Where a word that asks for something is also a good move, as STOP is after STEP."""

    def is_answer(reading: Reading) -> bool:
        context, route = reading.context, reading.board.route
        return context.game.is_answer(context.puzzle.puzzle, context.lexicon, route, text, False)

    readings = [meant.surely] if meant.surely else meant.perhaps
    return [each for each in readings if not (each.refused or each.settled) and is_answer(each)]
