"""Players' slash commands, typed as chat messages."""

import logging
import re
from contextlib import suppress

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import Refusal
from bot.i18n import Message, joined
from bot.puzzles.games import game_commands
from bot.puzzles.typed import narrowed, typed_options
from bot.services.play import stray_answers
from bot.storage.tables.puzzles import StoredPuzzle
from cogs.framework.base import BaseCog, action
from cogs.framework.chat_reply import ANSWER, JUST_FOR_YOU, PRIVATE, ChatReply, check_author
from cogs.framework.interaction_reply import InteractionReply
from cogs.framework.typed_commands import Command, find, invoke, parse
from cogs.ui.boards import NO_VERDICT
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)

_UNREADABLE = Message(
    "that pinged my role, so Discord didn't show me your words. Use {commands}, or "
    "mention me and not the role. If it was an answer, please delete it: everyone can see it.",
    commands=game_commands(),
)


class Chat(BaseCog):
    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or not isinstance(message.author, discord.Member):
            return
        guild, prefix = message.author.guild, narrowed(self.bot.settings.prefix or "")
        reply, content = ChatReply(self.bot, message, message.author), narrowed(message.content)
        # Discord's picker offers the bot's own role under the same name as the bot.
        own = {role.id for role in guild.me.roles if role.managed}
        roles = "".join(f"|&{role_id}" for role_id in own)
        mention = re.search(rf"<@(?:!?{guild.me.id}{roles})>", content)
        if not content and any(role.id in own for role in message.role_mentions):
            await reply.answer_with(reply.refuse(Screen(text=_UNREADABLE)))
        elif mention and not typed_options(content[: mention.start()]):
            text = content[mention.end() :]
            await reply.answer_with(self._run(reply, text if typed_options(text) else "help"))
        elif prefix and content.startswith(prefix):
            text = content.removeprefix(prefix)
            handler = self._run if find(self.bot.tree, text)[0] else self._overhear
            await reply.answer_with(handler(reply, text))
        elif mention:
            await reply.answer_with(self._overhear(reply, content.replace(mention[0], " ")))

    async def _overhear(self, reply: ChatReply, text: str) -> None:
        """The text may be for someone else, so only what looks like an answer gets a reply."""
        await self._catch_answer(reply, text, addressed=False)

    async def _run(self, reply: ChatReply, text: str) -> None:
        command, rest = find(self.bot.tree, text)
        if not command:
            if not await self._catch_answer(reply, text, addressed=True):
                raise Refusal("I don't know that command. Try help.")
        elif game := await stray_answers.game_answered(self.runtime, reply.player, text, True):
            await self._play(reply, game, text)
        else:
            await self._obey(reply, command, rest)

    async def _play(self, reply: ChatReply, game: str, text: str) -> None:
        command = self.bot.tree.get_command(game)
        assert isinstance(command, app_commands.Command)
        await self._obey(reply, command, text)

    async def _obey(self, reply: ChatReply, command: Command, rest: str) -> None:
        if "chat" not in command.extras:
            raise Refusal(
                "that one is a slash command: /{command}.", command=command.qualified_name
            )
        is_answer = command.extras == ANSWER
        reply.repeat = f"{command.qualified_name} {'' if is_answer else ' '.join(rest.split())}"
        if is_answer and typed_options(rest):
            await self._remove(reply)
        try:
            options = await parse(reply, command, rest)
        except Refusal:
            # "hint hunt" may be a route after all.
            if await self._catch_answer(reply, f"{command.name} {rest}", addressed=False):
                return
            raise
        if command.extras == PRIVATE:
            await reply.point_to_private(JUST_FOR_YOU)
        else:
            await invoke(reply, command, options)

    async def _catch_answer(self, reply: ChatReply, text: str, *, addressed: bool) -> bool:
        """Play what is surely an answer, and remove what may be one. False for anything else."""
        runtime, player = self.runtime, reply.player
        if game := await stray_answers.game_answered(runtime, player, text, False):
            await self._play(reply, game, text)
        elif puzzle := await stray_answers.puzzle_at_risk(
            runtime, player, text, addressed=addressed
        ):
            await self._turn_away(reply, puzzle)
        else:
            return False
        return True

    async def _turn_away(self, reply: ChatReply, puzzle: StoredPuzzle) -> None:
        await self._remove(reply)
        if puzzle.mode.timed:
            raise Refusal("to answer a race, press Play on it. Not an answer? Try help.")
        if not puzzle.mode.scheduled:
            raise Refusal("to answer a challenge, press Play on it. Not an answer? Try help.")
        reply.repeat = f"{puzzle.game} "
        await reply.point_to_private(
            NO_VERDICT  # The same as for a right answer, which the channel mustn't tell apart.
            if reply.exposed
            else Message(
                "I removed that in case it was an answer, and didn't play it. "
                "To play it, put {command} first. Not an answer? Try help.",
                command=puzzle.game,
            )
        )

    @action("chat")
    async def open_privately(self, reply: InteractionReply, author: str, *text: str) -> None:
        check_author(reply, author)
        command, rest = find(self.bot.tree, ":".join(text))
        if not command:
            raise Refusal("That command no longer exists. Try /help.")
        await invoke(reply, command, await parse(reply, command, rest))

    async def _remove(self, reply: ChatReply) -> None:
        message, cause = reply.message, None
        if message.channel.permissions_for(reply.guild.me).manage_messages:
            try:
                with suppress(discord.NotFound):
                    await message.delete()
                return
            except (discord.HTTPException, OSError, aiohttp.ClientError) as error:
                log.warning("Couldn't delete an answer in server %s: %s", reply.guild.id, error)
                if isinstance(error, discord.HTTPException):
                    cause = self.bot.obstacles.note(reply.guild.id, error)
        reply.exposed = True
        plea = Message("I can't delete your message, so please do: it may be a spoiler.")
        reply.postscript = joined(" ", (plea, cause))
