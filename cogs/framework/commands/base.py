"""The base of every cog, and the decorators that connect a method to Discord."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord.ext import commands

from bot.core.runtime import Runtime
from bot.core.setup import settings
from bot.errors import Refusal
from cogs.framework.bot_base import BotBase
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply

Options = ParamSpec("Options")
AnyCog = TypeVar("AnyCog", bound="BaseCog")
AnyReply = TypeVar("AnyReply", bound=Reply)
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

MODERATORS_ONLY = discord.Permissions(manage_guild=True)
"""Hides a group of commands. Admins can override that, so each still needs `@moderators`."""


class BaseCog(commands.Cog):
    def __init__(self, bot: BotBase) -> None:
        self.bot, self.runtime = bot, bot.runtime
        for attribute, method in inspect.getmembers(type(self), inspect.isfunction):
            if action_name := getattr(method, "action_name", None):
                bot.actions[action_name] = getattr(self, attribute)


def action(name: str, *, pages: bool = False) -> Callable[[Handler], Handler]:
    """Handle buttons, selects and forms whose custom id starts with `name`, then its arguments.

    One that only `pages` may be tapped twice quickly. Any other is guarded against that.
    """

    def mark(handler: Handler) -> Handler:
        handler.__dict__.update(action_name=name, pages=pages)
        return handler

    return mark


def responds(
    handler: Callable[Concatenate[AnyCog, Reply, Options], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[AnyCog, discord.Interaction, Options], Coroutine[Any, Any, None]]:
    """Make a slash command's callback of a method that takes a Reply. Chat calls the method."""

    @wraps(handler)
    async def callback(
        self: AnyCog,
        interaction: discord.Interaction,
        /,
        *options: Options.args,
        **named: Options.kwargs,
    ) -> None:
        reply = InteractionReply(interaction)
        await reply.answer_with(handler(self, reply, *options, **named))

    return callback


def holds(member: discord.Member, permission: str) -> bool:
    granted = member.resolved_permissions or member.guild_permissions
    return granted.administrator or bool(getattr(granted, permission))


async def is_moderator(runtime: Runtime, member: discord.Member) -> bool:
    if holds(member, "manage_guild"):
        return True
    role_id = (await settings.get(runtime, member.guild.id)).moderator_role_id
    return bool(role_id and member.get_role(role_id))


def moderators(
    handler: Callable[Concatenate[AnyCog, AnyReply, Options], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[AnyCog, AnyReply, Options], Coroutine[Any, Any, None]]:
    """Keep an action or command to those who are moderators at the moment that it runs."""

    @wraps(handler)
    async def checked(
        self: AnyCog, reply: AnyReply, /, *options: Options.args, **named: Options.kwargs
    ) -> None:
        if not await is_moderator(reply.bot.runtime, reply.member):
            raise Refusal("That's for moderators: you need Manage Server or the moderator role.")
        reply.is_moderating = True
        await handler(self, reply, *options, **named)

    checked.__dict__.update(for_moderators=True)
    return checked
