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


def missing(
    channel: discord.abc.GuildChannel | discord.Thread, needed: discord.Permissions
) -> str | None:
    """Checked before asking Discord, which bans an address for too many refused requests."""
    lacking = needed & ~channel.permissions_for(channel.guild.me)
    names = [flag.replace("_", " ").title() for flag, lacked in lacking if lacked]
    names = ["View Channel"] if lacking.view_channel else names
    return ", ".join(names) or None


def why_cant_post(guild: discord.Guild, channel_id: int | None) -> str | None:
    channel = guild.get_channel(channel_id or 0)
    if not isinstance(channel, discord.TextChannel):
        return "The puzzle channel no longer exists. Choose another with /puzzles setup."
    if lacking := missing(channel, TO_POST):
        return f"I need these permissions in the puzzle channel: {lacking}."
    return None
