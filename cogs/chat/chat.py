"""Players' slash commands, typed as chat messages."""

import logging
import re
from contextlib import suppress

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.core.chat import stray_answers
from bot.core.cooldowns import MESSAGES
from bot.core.days.puzzles import StoredPuzzle
from bot.errors import Refusal
from bot.i18n import Message, joined
from bot.puzzles import modes
from bot.puzzles.games import game_commands
from bot.puzzles.typed import narrowed, typed_options
from cogs.chat import replies, typed_buttons
from cogs.chat.edits import Edits, Heard
from cogs.chat.typed_commands import Command, find, help_anyway, invoke, parse
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog, action
from cogs.framework.replies.chat_reply import ANSWER, JUST_FOR_YOU, PRIVATE, ChatReply, check_author
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.screens.screen import Screen
from cogs.play.boards import NO_VERDICT

log = logging.getLogger(__name__)

_UNREADABLE = Message(
    "that pinged my role, so Discord didn't show me your words. Use {commands}, or "
    "mention me and not the role. If it was an answer, please delete it: everyone can see it.",
    commands=game_commands(),
)


class Chat(BaseCog):
    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        self._edits = Edits()

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.edited_at:
            await self.on_message(event.message)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or not message.guild:
            return
        guild, prefix = message.guild, narrowed(self.bot.settings.prefix or "")
        content = narrowed(message.content)
        # Discord's picker offers the bot's own role under the same name as the bot.
        own = {role.id for role in guild.me.roles if role.managed}
        roles = "".join(f"|&{role_id}" for role_id in own)
        mention = re.search(rf"<@(?:!?{guild.me.id}{roles})>", content)
        target, called = replies.target_of(message, guild.me), True
        if not content and any(role.id in own for role in message.role_mentions):
            text, addressed = "", True
        elif mention and not typed_options(content[: mention.start()]):
            text, addressed = content[mention.end() :], True
            text = text if typed_options(text) else "help"
        elif prefix and content.startswith(prefix):
            text = content.removeprefix(prefix)
            addressed = bool(find(self.bot.tree, text)[0])
        elif mention:
            text, addressed = content.replace(mention[0], " "), False
        elif target and content:
            text, addressed, called = content, False, False
        else:
            return
        if (heard := self._edits.hear(message)) and (member := await _member(guild, message)):
            reply = ChatReply(self.bot, message, member)
            await reply.answer_with(
                self._hear_reply(reply, target, text, heard, called=called, addressed=addressed)
                if target and text
                else self._hear(reply, text, heard, addressed=addressed)
            )

    async def _hear_reply(
        self,
        reply: ChatReply,
        target: replies.Target,
        text: str,
        heard: Heard,
        *,
        called: bool,
        addressed: bool,
    ) -> None:
        """It is played on its post or nowhere. `called` is by a typed mention or the prefix."""
        runtime, player, (form, puzzle_id) = self.runtime, reply.player, target
        if await form.is_meant(runtime, player, puzzle_id, text):
            if self._admit(reply):
                await self.bot.actions[form.action](reply, str(puzzle_id), text)
        elif addressed and find(self.bot.tree, text)[0]:
            await self._hear(reply, text, heard, addressed=True)
        elif called and (
            puzzle := await stray_answers.puzzle_at_risk(runtime, player, text, addressed=False)
        ):
            await self._remove(reply)
            if self._admit(reply):
                await self._redirect(reply, puzzle)
        elif addressed and len(typed_options(text)) == 1 and self._admit(reply):
            raise Refusal(replies.DOES_NOT_FIT)

    def _admit(self, reply: ChatReply) -> bool:
        """Only the first message over the limit is told so."""
        admitted, notice = self.runtime.cooldowns.admit(MESSAGES, reply.user.id)
        if notice:
            raise Refusal(notice)
        return admitted

    async def _hear(self, reply: ChatReply, text: str, heard: Heard, *, addressed: bool) -> None:
        """Text that isn't `addressed` may be for someone else, so only an answer gets a reply."""
        if not addressed and not await self._may_spoil(reply, text, addressed=False):
            return
        admitted, notice = self.runtime.cooldowns.admit(MESSAGES, reply.user.id)
        if not admitted:
            if await self._may_spoil(reply, text, addressed=addressed):
                await self._remove(reply)
            if notice:
                raise Refusal(notice)
        elif not addressed:
            await self._catch_answer(reply, text, addressed=False)
        elif not text:
            await reply.refuse(Screen(text=_UNREADABLE))
        elif (request := typed_buttons.request_in(text)) and not await stray_answers.game_answered(
            self.runtime, reply.player, request.said, False
        ):
            await typed_buttons.press(reply, request, ask=heard is Heard.PERHAPS)
        else:
            await self._run(reply, text)

    async def _may_spoil(self, reply: ChatReply, text: str, *, addressed: bool) -> bool:
        runtime, player = self.runtime, reply.player
        command, rest = find(self.bot.tree, text) if addressed else (None, text)
        return bool(
            (command and command.extras == ANSWER and typed_options(rest))
            or await stray_answers.game_answered(runtime, player, text, False)
            or await stray_answers.puzzle_at_risk(
                runtime, player, text, addressed=addressed and not command
            )
        )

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
            if await help_anyway(reply, command):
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
            await self._remove(reply)
            await self._redirect(reply, puzzle)
        else:
            return False
        return True

    async def _redirect(self, reply: ChatReply, puzzle: StoredPuzzle) -> None:
        if not puzzle.mode.scheduled:
            raise Refusal(modes.NOT_IN_CHAT[puzzle.mode])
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
        if request := typed_buttons.request_in(":".join(text)):
            # This button can be pressed again, and on another day.
            await typed_buttons.press(reply, request, ask=True)
            return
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


async def _member(guild: discord.Guild, message: discord.Message) -> discord.Member | None:
    """An edit may come without its author's membership."""
    if isinstance(message.author, discord.Member):
        return message.author
    with suppress(discord.HTTPException, OSError, aiohttp.ClientError):
        return await guild.fetch_member(message.author.id)
    return None
