"""Turning a member's ping on and off, for /remind and the daily post's button alike."""

from bot.core.cooldowns import LIGHT_COMMANDS
from bot.core.setup import settings
from bot.errors import Refusal
from bot.features.reminders import pings
from bot.features.reminders.settings import REMINDER_ROLE
from bot.i18n import Phrase
from cogs.framework import roles
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Screen
from cogs.reminders import ping_screens


async def is_on(reply: Reply) -> bool:
    """Someone whose role was taken away by hand is listed, but gets no ping."""
    runtime, server = reply.bot.runtime, reply.guild
    guild = await settings.get(runtime, server.id)
    if reply.member.get_role(guild[REMINDER_ROLE] or 0):
        return True
    ping = await pings.find(runtime, server.id, reply.user.id)
    return bool(ping and (not ping.role_id or ping.role_id != roles.heard_id(server, guild)))


async def turn_on(reply: Reply) -> Screen:
    runtime, server, member = reply.bot.runtime, reply.guild, reply.member
    runtime.cooldowns.spend(LIGHT_COMMANDS, member.id)
    guild = await settings.get(runtime, server.id)
    role = roles.pinged(server, guild)
    if role and not member.get_role(role.id):
        _refuse_if(roles.why_cant_use(role, guild, REMINDER_ROLE))
        await member.add_roles(role, reason=_reason(reply))
    await pings.turn_on(runtime, reply.as_member, role.id if role else None)
    if roles.heard_id(server, guild):
        return ping_screens.by_role()
    first = (await pings.without(runtime, server.id, None))[: pings.MOST_MENTIONED]
    has_place = any(each.user_id == member.id for each in first)
    return ping_screens.by_mention() if has_place else ping_screens.waiting()


async def turn_off(reply: Reply) -> Screen:
    """Mentions stop even if the role can't be taken."""
    runtime, member = reply.bot.runtime, reply.member
    runtime.cooldowns.spend(LIGHT_COMMANDS, member.id)
    await pings.turn_off(runtime, reply.as_member)
    guild = await settings.get(runtime, reply.guild.id)
    if role := member.get_role(guild[REMINDER_ROLE] or 0):
        _refuse_if(roles.why_cant_give(role))
        await member.remove_roles(role, reason=_reason(reply))
    return Screen(text=ping_screens.OFF)


def _refuse_if(cause: Phrase | None) -> None:
    if cause:
        raise Refusal("A moderator needs to fix the reminder role first. {cause}", cause=cause)


def _reason(reply: Reply) -> str:
    return ping_screens.AUDIT_REASON.render(reply.public_language)
