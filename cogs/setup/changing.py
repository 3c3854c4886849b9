"""Changing settings: the checks and effects that commands and forms share."""

from functools import partial
from typing import Any

import discord

from bot.core.days import conditions
from bot.core.servers.guilds import Guild
from bot.core.servers.setting import Changes, Channel, GivenRole, Moderator, Role, Setting
from bot.core.setup import settings
from bot.errors import Refusal
from bot.i18n import Message, Phrase
from cogs.framework import effects, roles
from cogs.framework.commands.base import holds
from cogs.framework.effects import Fields
from cogs.framework.permissions import TO_POST, missing
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.setup import diagnosis

_OUT_OF_SIGHT = Message("I can't use that choice. Check that I can see it, or pick another.")


class UnusableRole(Refusal):
    """The bot could make one that it can use."""

    def __init__(self, cause: Phrase, setting: GivenRole) -> None:
        super().__init__(cause)
        self.setting = setting


def read(reply: Reply, guild: Guild, setting: Setting[Any], given: Any) -> Changes:
    """A channel or a role is given by its id. None puts back the default."""
    value = setting.default if given is None else setting.read(given)
    if setting.check:
        setting.check(value, Moderator(guild.id, holds(reply.member, "manage_guild")))
    if value and isinstance(setting, Channel):
        _check_channel(reply.guild.get_channel(value))
    elif value and isinstance(setting, Role):
        _check_role(reply, guild, setting, reply.guild.get_role(value))
    return setting.to(value)


def _check_channel(channel: discord.abc.GuildChannel | None) -> None:
    if not isinstance(channel, discord.TextChannel):
        raise Refusal(_OUT_OF_SIGHT)
    if lacking := missing(channel, TO_POST):
        raise Refusal(
            "I can't post there yet. Give me these permissions in it: {permissions}.",
            permissions=lacking,
        )


def _check_role(reply: Reply, guild: Guild, setting: Role, role: discord.Role | None) -> None:
    if not role:
        raise Refusal(_OUT_OF_SIGHT)
    if isinstance(setting, GivenRole):
        if cause := roles.why_cant_use(role, guild, setting):
            raise UnusableRole(cause, setting)
        roles.check_chooser(reply.member, role)


async def save(reply: Reply, changes: Changes) -> Fields:
    """Returns what the changes did to the server's plans, once any post that is due is out."""
    bot, runtime = reply.bot, reply.bot.runtime
    before = await conditions.of(runtime, reply.guild.id)
    await settings.configure(runtime, reply.as_member, changes)
    if Guild.language in changes and isinstance(reply, InteractionReply):
        reply.language = bot.private_language(reply.interaction)
    if channel_id := changes.get(Guild.channel_id):
        await bring_post_to(reply, channel_id)
    elif changes:
        await bot.scheduler.wake_and_wait(reply.guild.id)
    return await effects.since(runtime, before)


async def bring_post_to(reply: Reply, channel_id: int) -> None:
    is_deleted = partial(diagnosis.is_deleted, reply.bot)
    await settings.bring_post_to(reply.bot.runtime, reply.guild.id, channel_id, is_deleted)
    await reply.bot.scheduler.wake_and_wait(reply.guild.id)
