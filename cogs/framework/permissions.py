"""What the bot needs to be allowed, and what to say when it isn't."""

from functools import reduce
from operator import or_

import discord

from bot.core.outbox import faults
from bot.core.outbox.permission_names import PERMISSION_NAMES
from bot.hooks import Hook
from bot.i18n import Message, Phrase, Storable

TO_POST = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
TO_DELETE_ANSWERS = discord.Permissions(manage_messages=True)
FOR_THREADS = discord.Permissions(create_public_threads=True, send_messages_in_threads=True)
_TO_POST_IN_A_THREAD = discord.Permissions(
    TO_POST.value, send_messages=False, send_messages_in_threads=True
)
_TO_POST_IN_VOICE_CHAT = TO_POST | discord.Permissions(connect=True)

also_needed = Hook[[], discord.Permissions]()
"""What else the invite link asks for."""


def invite_link(bot: discord.Client) -> str:
    wanted = reduce(or_, also_needed(), TO_POST | TO_DELETE_ANSWERS | FOR_THREADS)
    return discord.utils.oauth_url(bot.application_id or 0, permissions=wanted)


def names_of(permissions: discord.Permissions) -> tuple[Storable, ...]:
    """Any that is newer than the bot is left out."""
    return tuple(
        name for flag, is_set in permissions if is_set and (name := PERMISSION_NAMES.get(flag))
    )


def missing(
    channel: discord.abc.GuildChannel | discord.Thread, needed: discord.Permissions
) -> tuple[Storable, ...]:
    """Checked before asking Discord, which bans an address for too many refused requests."""
    lacking = needed & ~channel.permissions_for(channel.guild.me)
    # Without either of these, discord.py reports others as lacking too.
    if lacking.view_channel:
        lacking = discord.Permissions(view_channel=True)
    elif lacking.connect:
        lacking = discord.Permissions(connect=True)
    return names_of(lacking)


def why_cant_post_in(guild: discord.Guild, channel_id: int) -> Phrase | None:
    """For any place where a member can use a command."""
    channel = guild.get_channel_or_thread(channel_id)
    if not channel:
        return Message("I can't see this channel. Try it in the puzzle channel.")
    needed = TO_POST
    if isinstance(channel, discord.Thread):
        needed = _TO_POST_IN_A_THREAD
        if channel.locked and not channel.permissions_for(guild.me).manage_threads:
            return Message("I can't post in a locked thread.")
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed = _TO_POST_IN_VOICE_CHAT
    if lacking := missing(channel, needed):
        return Message("I can't post here without these permissions: {names}.", names=lacking)
    return None


def why_cant_post(guild: discord.Guild, channel_id: int | None) -> Storable | None:
    channel = guild.get_channel(channel_id or 0)
    if not isinstance(channel, discord.TextChannel):
        return faults.NO_CHANNEL
    if lacking := missing(channel, TO_POST):
        return faults.LACKING(names=lacking)
    return None
