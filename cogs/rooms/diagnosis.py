"""What stands in the way of a server's solvers' rooms, for its moderators."""

import discord

from bot.core.servers.guilds import Guild
from bot.features.rooms.settings import SOLVERS_ROOM
from bot.i18n import Message, Text
from cogs.framework.permissions import TO_STOP_INVITES, missing, why_no_room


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
