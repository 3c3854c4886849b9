"""Making a role that opens nothing, for a server whose own roles can't be checked."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.core.servers.guilds import Changes
from bot.core.setup import settings
from bot.errors import Refusal
from bot.i18n import Message
from cogs.framework import roles
from cogs.framework.commands.base import holds
from cogs.framework.replies.reply import Reply
from cogs.framework.roles import Purpose

# Translators: the names of roles. At most 100 characters.
_NAMES = {"champion": Message("Doublets champion"), "reminder": Message("Doublets reminder")}
_TOO_MANY_ROLES = 30005
_SECONDS_TO_HEAR_OF_IT = 5
_making: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def use_own_role(reply: Reply, purpose: Purpose) -> discord.Role:
    """A second press keeps the role. One that has been out of use may have a new job by now."""
    runtime, server = reply.bot.runtime, reply.guild
    if reply.member.id != server.owner_id and not holds(reply.member, "manage_roles"):
        raise Refusal("Only someone with Manage Roles can have me make a role.")
    if not server.me.guild_permissions.manage_roles:
        raise Refusal("I need the Manage Roles permission to hand out a role.")
    async with _making.setdefault(server.id, asyncio.Lock()):
        guild = await settings.get(runtime, server.id)
        role = server.get_role(roles.made_for(guild, purpose) or 0)
        is_in_use = role and role.id == roles.chosen(guild)[purpose]
        if not role or not is_in_use or roles.why_cant_use(role, guild, purpose):
            role = await _make(reply, purpose)
        changes = Changes(champion_role_id=role.id, made_champion_role_id=role.id)
        if purpose == "reminder":
            changes = Changes(reminder_role_id=role.id, made_reminder_role_id=role.id)
        await settings.change(runtime, server.id, changes)
    return role


async def _make(reply: Reply, purpose: Purpose) -> discord.Role:
    server = reply.guild
    await reply.bot.brake.pace()
    try:
        role = await server.create_role(
            name=_NAMES[purpose].render(reply.public_language),
            permissions=discord.Permissions.none(),
            # Or the daily post couldn't ping it.
            mentionable=purpose == "reminder" and not server.me.guild_permissions.mention_everyone,
        )
    except discord.HTTPException as error:
        if error.code != _TOO_MANY_ROLES:
            raise
        raise Refusal("This server has as many roles as Discord allows. Delete one.") from error
    # Until its event arrives, the role would be taken for one that was deleted.
    if not server.get_role(role.id):
        with suppress(TimeoutError):
            await reply.bot.wait_for(
                "guild_role_create", check=lambda each: each == role, timeout=_SECONDS_TO_HEAR_OF_IT
            )
    return role
