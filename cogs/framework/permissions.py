"""What the bot needs to be allowed, and what to say when it isn't."""

import discord

TO_POST = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
# Manage Messages is for deleting answers typed in chat.
TO_INVITE = TO_POST | discord.Permissions(manage_messages=True)
FOR_THREADS = discord.Permissions(create_public_threads=True, send_messages_in_threads=True)
_TO_POST_IN_A_THREAD = discord.Permissions(
    TO_POST.value, send_messages=False, send_messages_in_threads=True
)
_TO_POST_IN_VOICE_CHAT = TO_POST | discord.Permissions(connect=True)


def invite_link(bot: discord.Client) -> str:
    return discord.utils.oauth_url(bot.application_id or 0, permissions=TO_INVITE)


def names_of(permissions: discord.Permissions) -> list[str]:
    return [flag.replace("_", " ").title() for flag, is_set in permissions if is_set]


def missing(
    channel: discord.abc.GuildChannel | discord.Thread, needed: discord.Permissions
) -> str | None:
    """Checked before asking Discord, which bans an address for too many refused requests."""
    lacking = needed & ~channel.permissions_for(channel.guild.me)
    names = names_of(lacking)
    # Without either of these, discord.py reports others as lacking too.
    names = ["Connect"] if lacking.connect else names
    names = ["View Channel"] if lacking.view_channel else names
    return ", ".join(names) or None


def why_cant_post_in(guild: discord.Guild, channel_id: int) -> str | None:
    """For any place where a member can use a command."""
    channel = guild.get_channel_or_thread(channel_id)
    if not channel:
        return "I can't see this channel. Try it in the puzzle channel."
    needed = TO_POST
    if isinstance(channel, discord.Thread):
        needed = _TO_POST_IN_A_THREAD
        if channel.locked and not channel.permissions_for(guild.me).manage_threads:
            return "I can't post in a locked thread."
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed = _TO_POST_IN_VOICE_CHAT
    if lacking := missing(channel, needed):
        return f"I can't post here without these permissions: {lacking}."
    return None


def why_cant_post(guild: discord.Guild, channel_id: int | None) -> str | None:
    channel = guild.get_channel(channel_id or 0)
    if not isinstance(channel, discord.TextChannel):
        return "The puzzle channel no longer exists. Choose another with /puzzles setup."
    if lacking := missing(channel, TO_POST):
        return f"I need these permissions in the puzzle channel: {lacking}."
    return None
