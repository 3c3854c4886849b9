"""Reading a slash command and its options from a plain message."""

import inspect
import re
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.hooks import Hook
from bot.i18n import Message
from bot.puzzles.typed import typed_options
from cogs.chat.courtesies import phrasings, trimmings, without_openings
from cogs.framework.replies.chat_reply import ANSWER
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Screen

Command = app_commands.Command[Any, ..., Any]

_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_MEMBER = re.compile(r"<@!?([0-9]{1,19})>")

aliases = Hook[[str], str | None]()
"""The command and options that a whole phrase stands for."""
NOT_TO_REPEAT = {"hint"}
"""Commands that would do harm if an edited message ran them a second time."""


class Misused(Refusal):
    def __init__(self, command: Command) -> None:
        name, options = command.qualified_name, " ".join(map(_usage, command.parameters))
        super().__init__(
            Message("try it like this: {command} {options}", command=name, options=options)
        )
        self.usage = f"{name} {options}"


def find(tree: app_commands.CommandTree[Any], text: str) -> tuple[Command | None, str]:
    meant = (command for phrase in phrasings(text) for command in aliases(phrase) if command)
    text = next(meant, text)
    for rest in without_openings(text):
        for command in tree.walk_commands():
            if isinstance(command, app_commands.Command):
                words = command.qualified_name.replace(" ", r"\s+")
                if found := re.match(rf"[\W_]*{words}(?![^\W_]):?", rest, re.IGNORECASE):
                    return command, rest[found.end() :].strip()
    return None, text


async def invoke(reply: Reply, command: Command, options: dict[str, Any]) -> None:
    await inspect.unwrap(command.callback)(command.binding, reply, **options)


async def parse(reply: Reply, command: Command, text: str) -> dict[str, Any]:
    """Every word must be an option or a courtesy. `define please` shows that it can be either."""
    for option in command.parameters:  # A slash command that was copied names its options.
        text = re.sub(rf"\b{option.display_name}:", "", text, flags=re.IGNORECASE).strip()
    if command.extras == ANSWER:
        even = (each for each in trimmings(text) if len(set(map(len, typed_options(each)))) == 1)
        return {command.parameters[0].name: next(even, text) if typed_options(text) else None}
    for trimmed in trimmings(text):
        if (options := await _options(reply, command, trimmed)) is not None:
            return options
    raise Misused(command)


async def help_anyway(reply: Reply, command: Command) -> bool:
    """Whoever asks for help in words of their own gets it. False for any other command."""
    if command.name != "help":
        return False
    note = Message("I didn't understand what came after “help”, so here is all of it.")
    await reply.refuse(Screen(text=note))
    await invoke(reply, command, {})
    return True


async def _options(reply: Reply, command: Command, text: str) -> dict[str, Any] | None:
    """Each word fills the first option that it suits, so optional ones may be left out."""
    wanted = command.parameters
    options: dict[str, Any] = {}
    words = [found[0] for found in _MEMBER.finditer(text)] + typed_options(_MEMBER.sub(" ", text))
    for word in words:
        for option in wanted:
            if (
                option.name not in options
                and (value := await _read(reply, option, word)) is not None
            ):
                options[option.name] = value
                break
    if len(options) < len(words) or any(o.required and o.name not in options for o in wanted):
        return None
    return options


async def _read(reply: Reply, option: app_commands.Parameter, word: str) -> Any:
    kinds = discord.AppCommandOptionType
    if option.choices:
        return next((c.value for c in option.choices if str(c.value) == word.lower()), None)
    if option.type is kinds.integer:
        digits = re.fullmatch("[0-9]{1,9}", word)
        lowest, highest = option.min_value or 0, option.max_value or 10**9
        return int(word) if digits and lowest <= int(word) <= highest else None
    if option.type is kinds.boolean:
        return word.lower() == option.display_name or _SWITCHES.get(word.lower())
    if option.type is kinds.user:
        if mention := _MEMBER.fullmatch(word):
            with suppress(discord.NotFound):
                return await reply.guild.fetch_member(int(mention[1]))
        return None
    return word


def _usage(option: app_commands.Parameter) -> str:
    text = "/".join(str(choice.value) for choice in option.choices) or option.display_name
    return text if option.required else f"({text})"
