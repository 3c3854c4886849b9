"""Messages for a server's moderators."""

import discord

from bot.storage.subjects import TellModerators, Welcome
from cogs.delivery.attempt import Attempt
from cogs.framework.permissions import TO_POST, missing
from cogs.ui import posts


async def welcome(attempt: Attempt, _: Welcome) -> None:
    if channel := _first_usable(attempt.server.system_channel, *attempt.server.text_channels):
        await attempt.send(channel.id, posts.welcome())


async def tell_moderators(attempt: Attempt, _: TellModerators) -> None:
    server, fault = attempt.server, attempt.guild.fault
    if not fault:
        return
    channel: discord.abc.Snowflake | None
    channel = _first_usable(server.public_updates_channel, server.system_channel)
    if not channel:
        await attempt.sender.pace()
        channel = await attempt.bot.create_dm(discord.Object(server.owner_id or 0))
    await attempt.send(channel.id, posts.fault_notice(server.name, fault))


def _first_usable(*channels: discord.TextChannel | None) -> discord.TextChannel | None:
    return next((each for each in channels if each and not missing(each, TO_POST)), None)
