"""Settings as the options of a slash command."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from inspect import Parameter, Signature
from typing import Any, Literal

import discord
from discord import app_commands

from bot.core.servers.guilds import Guild
from bot.core.servers.setting import Changes, Channel, Choice, Role, Setting, Switch, Typed
from cogs.framework.commands.base import BaseCog, responds
from cogs.framework.replies.reply import Reply
from cogs.setup import changing

_MOST_CHOICES = 25
_TYPES = {Switch: bool, Typed: str, Channel: discord.TextChannel, Role: discord.Role}


def command(
    cog: BaseCog,
    name: str,
    handler: Callable[..., Coroutine[Any, Any, None]],
    settings: Sequence[Setting[Any]],
    required: Setting[Any] | None = None,
    *,
    clears: bool = False,
) -> app_commands.Command[Any, ..., None]:
    """Of a method of the cog, which takes a Reply and then the options by name."""
    types = {each.option: _type_of(each) for each in settings}
    descriptions = {each.option: each.description for each in settings}
    if clears:
        roles_first = sorted(settings, key=lambda each: not isinstance(each, Role))
        types["clear"] = _one_of([each.option for each in roles_first if each.clearable])
        # Not shown: the catalogue takes it from the command tree.
        descriptions["clear"] = "Stop using a role, the games channel or the chosen language"
    parameters = [Parameter(each, Parameter.POSITIONAL_ONLY) for each in ("self", "interaction")]
    for option, kind in types.items():
        default = Parameter.empty if required and option == required.option else None
        parameters.append(
            Parameter(option, Parameter.KEYWORD_ONLY, default=default, annotation=kind)
        )
    callback: Any = responds(handler)
    callback.__signature__ = Signature(parameters)  # discord.py reads the options here.
    made: app_commands.Command[Any, ..., None]
    made = app_commands.command(name=name)(app_commands.describe(**descriptions)(callback))
    made.binding = cog
    for each in settings:
        if isinstance(each, Typed) and each.suggest:
            made.autocomplete(each.option)(_suggesting(each.suggest))
    return made


def _type_of(setting: Setting[Any]) -> Any:
    if isinstance(setting, Choice):
        return _one_of(list(setting.offered))
    return next(kind for declared, kind in _TYPES.items() if isinstance(setting, declared))


def _one_of(values: list[Any]) -> Any:
    return Literal[*values]


def _suggesting(suggest: Callable[[str], Sequence[str]]) -> Any:
    async def choices(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = suggest(typed)[:_MOST_CHOICES]
        return [app_commands.Choice(name=each, value=each) for each in found]

    return choices


def changes(
    reply: Reply, guild: Guild, settings: Sequence[Setting[Any]], given: Mapping[str, Any]
) -> Changes:
    """What the options ask for. A setting that is both given and cleared is set."""
    found: Changes = {}
    for each in settings:
        if (value := given.get(each.option)) not in (None, ""):
            found |= changing.read(reply, guild, each, getattr(value, "id", value))
        elif given.get("clear") == each.option:
            found |= changing.read(reply, guild, each, None)
    return found
