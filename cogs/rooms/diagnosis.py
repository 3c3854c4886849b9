"""The permissions that solvers' rooms need, and what stands in their way."""

import discord

from bot.core.servers.guilds import Guild
from bot.features.rooms.settings import SOLVERS_ROOM
from bot.i18n import Message, Phrase, Text
from cogs.framework.permissions import missing

FOR_THE_ROOM = discord.Permissions(
    view_channel=True, create_private_threads=True, send_messages_in_threads=True
)
# Only those with Manage Threads may add people to a thread that its members can't.
TO_STOP_INVITES = discord.Permissions(manage_threads=True)


def why_no_room(channel: discord.abc.GuildChannel) -> Phrase | None:
    if channel.type is discord.ChannelType.news:
        return Message(
            "The solvers' room is a private thread, and an announcement channel can't have one. "
            "Post the puzzles in an ordinary text channel, or turn the room off."
        )
    if lacking := missing(channel, FOR_THE_ROOM):
        return Message("The solvers' room needs these permissions: {names}.", names=lacking)
    return None


def problem(channel: discord.abc.GuildChannel, guild: Guild) -> Text | None:
    if not guild[SOLVERS_ROOM]:
        return None
    if cause := why_no_room(channel):
        return cause
    if missing(channel, TO_STOP_INVITES):
        return Message(
            "Without Manage Threads, I can't stop those in the solvers' room "
            "from bringing in someone who is still playing."
        )
    return None
