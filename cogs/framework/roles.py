"""The roles that the bot hands out. They must never be a way to gain power."""

from typing import Literal

import discord

from bot.core.servers.guilds import Guild
from bot.errors import Refusal
from bot.i18n import Message, Phrase
from cogs.framework.commands.base import holds
from cogs.framework.permissions import names_of

Purpose = Literal["champion", "reminder"]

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
    if any(_opens(role, channel) for channel in role.guild.channels):
        return Message(
            "That role lets its holders see or speak in a channel where others can't, "
            "so I won't let anyone take it. Choose one that opens no channel."
        )
    return None


def _opens(role: discord.Role, channel: discord.abc.GuildChannel) -> bool:
    """In a channel, what one role allows beats what another denies, as a role for muting does."""
    allowed, _ = channel.overwrites_for(role).pair()
    usual = channel.permissions_for(role.guild.default_role)
    gained = (channel.permissions_for(role) | allowed) & ~usual
    for other in channel.changed_roles if allowed.value else ():
        gained |= allowed & channel.overwrites_for(other).pair()[1]
    return bool((gained & _ACCESS).value)


def why_cant_use(role: discord.Role, guild: Guild, purpose: Purpose) -> Phrase | None:
    """Discord doesn't say which roles open a channel that is hidden from the bot."""
    if cause := why_cant_offer(role) if purpose == "reminder" else why_cant_give(role):
        return cause
    server = role.guild
    sees_all = all(each.permissions_for(server.me).view_channel for each in server.channels)
    if not sees_all and role.id != made_for(guild, purpose):
        return Message(
            "Some channels are hidden from me, so I can't tell whether that role opens one. "
            "Let me make a role of my own, from /puzzles settings, or let me view every channel."
        )
    return None


def made_for(guild: Guild, purpose: Purpose) -> int | None:
    """Kept apart, as moderators may have given the champions' role a hidden channel since."""
    return guild.made_reminder_role_id if purpose == "reminder" else guild.made_champion_role_id


def check_chooser(member: discord.Member, role: discord.Role) -> None:
    is_owner = member.id == member.guild.owner_id
    if not is_owner and not (holds(member, "manage_roles") and role < member.top_role):
        raise Refusal("Choose a role that you could hand out yourself, with Manage Roles.")


def chosen(guild: Guild) -> dict[Purpose, int | None]:
    return {"champion": guild.champion_role_id, "reminder": guild.reminder_role_id}


def unset(guild: Guild) -> list[Purpose]:
    return [purpose for purpose, role_id in chosen(guild).items() if not role_id]


def unusable(server: discord.Guild, guild: Guild) -> dict[Purpose, Phrase]:
    """The roles that are set but can't be handed out, and why."""
    found: dict[Purpose, Phrase] = {}
    for purpose, role_id in chosen(guild).items():
        if role_id and not server.get_role(role_id):
            # Translators: said of a role.
            found[purpose] = Message("It no longer exists.")
        elif (role := server.get_role(role_id or 0)) and (
            cause := why_cant_use(role, guild, purpose)
        ):
            found[purpose] = cause
    return found


def problems(server: discord.Guild, guild: Guild) -> list[Phrase]:
    found: list[Phrase] = []
    causes = unusable(server, guild)
    if cause := causes.get("champion"):
        found.append(Message("Champion role: {cause}", cause=cause))
    if cause := causes.get("reminder"):
        found.append(Message("Reminder role: {cause}", cause=cause))
    reminder = server.get_role(guild.reminder_role_id or 0)
    if reminder and not reminder.mentionable and not server.me.guild_permissions.mention_everyone:
        found.append(Message("Reminder role: it won't ping until you allow anyone to mention it."))
    return found
