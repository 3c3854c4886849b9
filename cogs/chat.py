"""Players' slash commands, typed as chat messages."""

import inspect
import logging
import re
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import Refusal
from bot.services import stray_answers
from cogs.base import Topic, action
from cogs.chat_reply import ANSWER, PRIVATE, ChatReply
from cogs.replies import InteractionReply, Reply

log = logging.getLogger(__name__)

Command = app_commands.Command[Any, ..., Any]

_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class Chat(Topic):
    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or not isinstance(message.author, discord.Member):
            return
        guild, prefix = message.author.guild, self.bot.settings.prefix
        # Discord's picker offers the bot's own role under the same name as the bot.
        role = f"|&{guild.self_role.id}" if guild.self_role else ""
        mention = re.match(rf"\s*<@(?:!?{guild.me.id}{role})>", message.content)
        if mention:
            text = message.content[mention.end() :].lstrip(" ,:;").strip() or "help"
        elif prefix and message.content.startswith(prefix):
            text = message.content.removeprefix(prefix)
        else:
            return
        if mention or self._find(text)[0]:
            reply = ChatReply(self.bot, message, message.author)
            await reply.answer_with(self._run(reply, text))

    async def _run(self, reply: ChatReply, text: str) -> None:
        command, rest = self._find(text)
        if game := await stray_answers.game_answered(self.core, reply.player, text, bool(command)):
            command, rest = self._find(f"{game} {text}")
        if not command:
            raise Refusal("I don't know that command. Try help.")
        if "chat" not in command.extras:
            raise Refusal(f"that one is a slash command: /{command.qualified_name}.")
        is_answer = command.extras == ANSWER
        reply.repeat = f"{command.qualified_name} {'' if is_answer else ' '.join(rest.split())}"
        if is_answer and rest and not await self._delete(reply.message):
            reply.postscript = " I can't delete your message, so please do: it's a spoiler."
        options = await _parse(reply, command, rest)
        if command.extras == PRIVATE:
            await reply.point_to_private("this is just for you.")
        else:
            await _invoke(reply, command, options)

    @action("chat")
    async def open_privately(self, reply: InteractionReply, author: str, *text: str) -> None:
        if int(author) != reply.member.id:
            raise Refusal("That button is someone else's. /help shows how to play.")
        command, rest = self._find(":".join(text))
        if not command:
            raise Refusal("That command no longer exists. Try /help.")
        await _invoke(reply, command, await _parse(reply, command, rest))

    def _find(self, text: str) -> tuple[Command | None, str]:
        for command in self.bot.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                words = command.qualified_name.replace(" ", r"\s+")
                if found := re.match(rf"[\s|`]*/?{words}\b:?", text, re.IGNORECASE):
                    return command, text[found.end() :].strip()
        return None, text

    async def _delete(self, message: discord.Message) -> bool:
        assert message.guild
        if not message.channel.permissions_for(message.guild.me).manage_messages:
            return False
        try:
            with suppress(discord.NotFound):
                await message.delete()
        except (discord.HTTPException, OSError) as error:
            log.warning("Couldn't delete an answer in server %s: %s", message.guild.id, error)
            return False
        return True


async def _invoke(reply: Reply, command: Command, options: dict[str, Any]) -> None:
    await inspect.unwrap(command.callback)(command.binding, reply, **options)


async def _parse(reply: Reply, command: Command, text: str) -> dict[str, Any]:
    """Each word fills the first option that it suits, so optional ones may be left out."""
    wanted = command.parameters
    for option in wanted:  # A slash command that was copied and pasted names its options.
        text = re.sub(rf"\b{option.name}:", "", text).strip()
    if command.extras == ANSWER:
        return {wanted[0].name: text or None}
    options: dict[str, Any] = {}
    words = [word for word in re.split(r"[\s,→]+|->", text) if word]
    for word in words:
        for option in wanted:
            if (
                option.name not in options
                and (value := await _read(reply, option, word)) is not None
            ):
                options[option.name] = value
                break
    if len(options) < len(words) or any(o.required and o.name not in options for o in wanted):
        usage = " ".join(map(_usage, wanted))
        raise Refusal(f"try it like this: {command.qualified_name} {usage}")
    return options


async def _read(reply: Reply, option: app_commands.Parameter, word: str) -> Any:
    kinds = discord.AppCommandOptionType
    if option.choices:
        return next((c.value for c in option.choices if str(c.value) == word.lower()), None)
    if option.type is kinds.integer:
        digits = re.fullmatch(r"#?([0-9]{1,9})", word)
        lowest, highest = option.min_value or 0, option.max_value or 10**9
        return int(digits[1]) if digits and lowest <= int(digits[1]) <= highest else None
    if option.type is kinds.boolean:
        return _SWITCHES.get(word.lower())
    if option.type is kinds.user:
        if mention := re.fullmatch(r"<@!?([0-9]{1,19})>", word):
            with suppress(discord.NotFound):
                return await reply.guild.fetch_member(int(mention[1]))
        return None
    return word


def _usage(option: app_commands.Parameter) -> str:
    text = "/".join(str(choice.value) for choice in option.choices) or option.name
    return text if option.required else f"({text})"
