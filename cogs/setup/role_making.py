"""Making a role that opens nothing, for a server whose own roles can't be checked."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.core.servers.setting import GivenRole
from bot.core.setup import settings
from bot.errors import Refusal
from cogs.framework import roles
from cogs.framework.commands.base import holds
from cogs.framework.replies.reply import Reply

_TOO_MANY_ROLES = 30005
_SECONDS_TO_HEAR_OF_IT = 5
_making: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def use_own_role(reply: Reply, setting: GivenRole) -> discord.Role:
    """A second press keeps the role. One that has been out of use may have a new job by now."""
    runtime, server = reply.bot.runtime, reply.guild
    if reply.member.id != server.owner_id and not holds(reply.member, "manage_roles"):
        raise Refusal("Only someone with Manage Roles can have me make a role.")
    if not server.me.guild_permissions.manage_roles:
        raise Refusal("I need the Manage Roles permission to hand out a role.")
    async with _making.setdefault(server.id, asyncio.Lock()):
        guild = await settings.get(runtime, server.id)
        role = server.get_role(guild[setting.made] or 0)
        is_in_use = role and role.id == guild[setting]
        if not role or not is_in_use or roles.why_cant_use(role, guild, setting):
            role = await _make(reply, setting)
        await settings.change(runtime, server.id, setting.to(role.id) | setting.made.to(role.id))
    return role


async def _make(reply: Reply, setting: GivenRole) -> discord.Role:
    server = reply.guild
    await reply.bot.rate_limiter.pace()
    try:
        role = await server.create_role(
            name=setting.made_name.render(reply.public_language),
            permissions=discord.Permissions.none(),
            # Or the daily post couldn't ping it.
            mentionable=setting.pinged and not server.me.guild_permissions.mention_everyone,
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
