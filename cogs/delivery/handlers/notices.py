"""Messages for a server's moderators."""

import discord

from cogs.delivery.attempt import Errand
from cogs.framework.permissions import TO_POST, missing
from cogs.ui import posts


async def welcome(errand: Errand) -> None:
    if channel := _first_usable(errand.server.system_channel, *errand.server.text_channels):
        await errand.send(channel.id, posts.welcome())


async def tell_moderators(errand: Errand) -> None:
    server, fault = errand.server, errand.guild.fault
    if not fault:
        return
    channel: discord.abc.Snowflake | None
    channel = _first_usable(server.public_updates_channel, server.system_channel)
    if not channel:
        await errand.sender.pace()
        channel = await errand.bot.create_dm(discord.Object(server.owner_id or 0))
    await errand.send(channel.id, posts.fault_notice(server.name, fault))


def _first_usable(*channels: discord.TextChannel | None) -> discord.TextChannel | None:
    return next((each for each in channels if each and not missing(each, TO_POST)), None)
