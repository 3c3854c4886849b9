"""The roles that the bot hands out. They must never be a way to gain power."""

import discord

from bot.core.servers.guilds import Guild
from bot.core.servers.setting import GivenRole, declared
from bot.errors import Refusal
from bot.i18n import Message, Phrase
from cogs.framework.commands.base import holds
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
    """A role that anyone may take must also open no door. One that is won may."""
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


def why_cant_use(role: discord.Role, guild: Guild, setting: GivenRole) -> Phrase | None:
    """Discord doesn't say which roles open a channel that is hidden from the bot."""
    if cause := why_cant_offer(role) if setting.open_to_all else why_cant_give(role):
        return cause
    server = role.guild
    sees_all = all(each.permissions_for(server.me).view_channel for each in server.channels)
    if not sees_all and role.id != guild[setting.made]:
        return Message(
            "Some channels are hidden from me, so I can't tell whether that role opens one. "
            "Let me make a role of my own, in Settings, or let me view every channel."
        )
    return None


def check_chooser(member: discord.Member, role: discord.Role) -> None:
    is_owner = member.id == member.guild.owner_id
    if not is_owner and not (holds(member, "manage_roles") and role < member.top_role):
        raise Refusal("Choose a role that you could hand out yourself, with Manage Roles.")


def unset(guild: Guild) -> list[GivenRole]:
    return [setting for setting in declared(GivenRole) if not guild[setting]]


def pinged(server: discord.Guild, guild: Guild) -> discord.Role | None:
    """By the daily post."""
    chosen = (server.get_role(guild[each] or 0) for each in declared(GivenRole) if each.pinged)
    return next(chosen, None)


def heard_id(server: discord.Guild, guild: Guild) -> int | None:
    """The pinged role's id, if Discord will notify its holders."""
    if not (role := pinged(server, guild)):
        return None
    channel = server.get_channel(guild.channel_id or 0)
    granted = channel.permissions_for(server.me) if channel else server.me.guild_permissions
    return role.id if role.mentionable or granted.mention_everyone else None


def unusable(server: discord.Guild, guild: Guild) -> dict[GivenRole, Phrase]:
    """The roles that are set but can't be handed out, and why."""
    found: dict[GivenRole, Phrase] = {}
    for setting in declared(GivenRole):
        role = server.get_role(guild[setting] or 0)
        if guild[setting] and not role:
            # Translators: said of a role.
            found[setting] = Message("It no longer exists.")
        elif role and (cause := why_cant_use(role, guild, setting)):
            found[setting] = cause
    return found


def problems(server: discord.Guild, guild: Guild) -> list[Phrase]:
    causes = list(unusable(server, guild).items())
    if pinged(server, guild) and not heard_id(server, guild):
        # Translators: said of a role, after its name and a colon.
        silent = Message("it won't ping until you allow anyone to mention it.")
        causes += [(each, silent) for each in declared(GivenRole) if each.pinged]
    # Translators: a role, and what is wrong with it.
    return [Message("{role}: {cause}", role=each.label, cause=cause) for each, cause in causes]
