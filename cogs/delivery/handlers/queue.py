"""Telling moderators of queued puzzles that weren't used."""

import discord

from bot.services.daily import picked
from bot.storage.subjects import TellQueueMissed
from cogs.delivery.attempt import Attempt
from cogs.framework.permissions import TO_POST, missing
from cogs.ui.queue import missed_notice


async def tell_of_missed(attempt: Attempt, subject: TellQueueMissed) -> None:
    """In the moderators' updates channel if it is private, or else by DM to whoever queued it."""
    server = attempt.server
    entries = await picked.missed_on(attempt.runtime, server.id, subject.date)
    if not entries:
        return
    channel: discord.abc.Snowflake | None = _private_updates_channel(server)
    if not channel:
        await attempt.sender.pace()
        user_id = entries[-1].setter_id or server.owner_id or 0
        channel = await attempt.bot.create_dm(discord.Object(user_id))
    await attempt.send(channel.id, missed_notice(server.name, entries))


def _private_updates_channel(server: discord.Guild) -> discord.TextChannel | None:
    channel = server.public_updates_channel
    if not channel or missing(channel, TO_POST):
        return None
    return None if channel.permissions_for(server.default_role).view_channel else channel
