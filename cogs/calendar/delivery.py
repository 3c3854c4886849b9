"""Telling moderators of queued puzzles that weren't used."""

import discord

from bot.features.calendar import picked
from bot.features.calendar.picked import TellQueueMissed
from cogs.calendar.screens import missed_notice
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt
from cogs.framework.permissions import TO_POST, missing
from cogs.posting import posts


async def tell_of_missed(attempt: Attempt, subject: TellQueueMissed) -> None:
    """In the moderators' updates channel if it is private, or else by DM to whoever queued it."""
    server = attempt.server
    entries = await picked.missed_on(attempt.runtime, server.id, subject.date)
    if not entries:
        return
    notice = missed_notice(server.name, entries)
    notice.rows.append([posts.status_button(server.id)])
    channel = _private_updates_channel(server)
    if not channel or not await attempt.send_if_taken(channel.id, notice):
        await attempt.send_dm(entries[-1].setter_id or server.owner_id or 0, notice)


def _private_updates_channel(server: discord.Guild) -> discord.TextChannel | None:
    channel = server.public_updates_channel
    if not channel or missing(channel, TO_POST):
        return None
    return None if channel.permissions_for(server.default_role).view_channel else channel


def connect() -> None:
    handlers.add(TellQueueMissed, tell_of_missed)
