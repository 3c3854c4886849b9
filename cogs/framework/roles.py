"""The roles that the bot hands out. They must never be a way to gain power."""

from collections.abc import Callable

import discord

from bot.errors import Refusal
from bot.i18n import Message, Phrase
from bot.storage.tables.guilds import Guild
from cogs.framework.base import holds
from cogs.framework.permissions import names_of

# Listed this way round so that a permission that Discord adds later counts as a power.
_ACCESS = discord.Permissions(view_channel=True, send_messages=True, connect=True, speak=True)
_HARMLESS = _ACCESS | discord.Permissions(
    read_message_history=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    add_reactions=True,
    embed_links=True,
    attach_files=True,
    external_emojis=True,
    external_stickers=True,
    send_voice_messages=True,
    send_polls=True,
    use_application_commands=True,
    use_embedded_activities=True,
    use_soundboard=True,
    use_external_sounds=True,
    use_voice_activation=True,
    request_to_speak=True,
    stream=True,
    change_nickname=True,
)


def _powers(role: discord.Role) -> tuple[Phrase, ...]:
    """What it allows beyond what everyone may do, in the server or in any one channel."""
    everyone = role.guild.default_role
    gained = role.permissions.value & ~everyone.permissions.value
    for channel in role.guild.channels:
        allowed, _ = channel.overwrites_for(role).pair()
        if allowed.value:
            gained |= allowed.value & ~channel.permissions_for(everyone).value
    if powers := gained & ~_HARMLESS.value:
        return names_of(discord.Permissions(powers)) or (Message("a new permission"),)
    return ()


def why_cant_give(role: discord.Role) -> Phrase | None:
    """Asked each time, because a role can gain powers after it was chosen."""
    everyone = role.guild.default_role
    if role == everyone or role.managed:
        return Message("Discord lets nobody hand out that role. Choose an ordinary one.")
    if powers := _powers(role):
        return Message(
            "That role has moderating powers ({powers}), so I won't hand it out. "
            "Choose one with none, in any channel.",
            powers=powers,
        )
    if not role.guild.me.guild_permissions.manage_roles:
        return Message("I need the Manage Roles permission to hand out a role.")
    if not role.is_assignable():
        return Message("That role is above mine. Move mine higher in Server Settings, under Roles.")
    return None


def why_cant_offer(role: discord.Role) -> Phrase | None:
    """A role that anyone may take must also open no door. A champion's may."""
    if cause := why_cant_give(role):
        return cause
    for channel in role.guild.channels:
        usual = channel.permissions_for(role.guild.default_role)
        if (channel.permissions_for(role) & _ACCESS & ~usual).value:
            return Message(
                "That role lets its holders see or speak in a channel where others can't, "
                "so I won't let anyone take it. Choose one that opens no channel."
            )
    return None


def check_choice(member: discord.Member, role: discord.Role, *, offered: bool = False) -> None:
    if cause := why_cant_offer(role) if offered else why_cant_give(role):
        raise Refusal(cause)
    is_owner = member.id == member.guild.owner_id
    if not is_owner and not (holds(member, "manage_roles") and role < member.top_role):
        raise Refusal("Choose a role that you could hand out yourself, with Manage Roles.")


def _problem(
    server: discord.Guild, role_id: int | None, why_not: Callable[[discord.Role], Phrase | None]
) -> Phrase | None:
    if not role_id:
        return None
    role = server.get_role(role_id)
    # Translators: said of a role.
    return why_not(role) if role else Message("It no longer exists.")


def problems(server: discord.Guild, guild: Guild) -> list[Phrase]:
    found: list[Phrase] = []
    if cause := _problem(server, guild.champion_role_id, why_cant_give):
        found.append(Message("Champion role: {cause}", cause=cause))
    if cause := _problem(server, guild.reminder_role_id, why_cant_offer):
        found.append(Message("Reminder role: {cause}", cause=cause))
    reminder = server.get_role(guild.reminder_role_id or 0)
    if reminder and not reminder.mentionable and not server.me.guild_permissions.mention_everyone:
        found.append(Message("Reminder role: it won't ping until you allow anyone to mention it."))
    return found
