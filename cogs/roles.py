"""The roles that the bot hands out. They must never be a way to gain power."""

import discord

from bot.errors import Refusal
from bot.storage.guilds import Guild
from cogs.base import holds

_POWERS = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    view_audit_log=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
)


def why_cant_give(role: discord.Role) -> str | None:
    """Asked each time, because a role can gain powers after it was chosen."""
    everyone = role.guild.default_role
    if role == everyone or role.managed:
        return "Discord lets nobody hand out that role. Choose an ordinary one."
    if (role.permissions & _POWERS & ~everyone.permissions).value:
        return "That role has moderating powers, so I won't hand it out. Choose one with none."
    if not role.guild.me.guild_permissions.manage_roles:
        return "I need the Manage Roles permission to hand out a role."
    if not role.is_assignable():
        return "That role is above mine. Move mine higher in Server Settings, under Roles."
    return None


def check_choice(member: discord.Member, role: discord.Role) -> None:
    if cause := why_cant_give(role):
        raise Refusal(cause)
    is_owner = member.id == member.guild.owner_id
    if not is_owner and not (holds(member, "manage_roles") and role < member.top_role):
        raise Refusal("Choose a role that you could hand out yourself, with Manage Roles.")


def problems(server: discord.Guild, guild: Guild) -> list[str]:
    found = []
    for title, role_id in (
        ("Champion", guild.champion_role_id),
        ("Reminder", guild.reminder_role_id),
    ):
        role = server.get_role(role_id or 0)
        if role_id and (cause := why_cant_give(role) if role else "It no longer exists."):
            found.append(f"{title} role: {cause}")
    reminder = server.get_role(guild.reminder_role_id or 0)
    if reminder and not reminder.mentionable and not server.me.guild_permissions.mention_everyone:
        found.append("Reminder role: it won't ping until you allow anyone to mention it.")
    return found
