"""The public message of a race, a co-op or a challenge."""

import discord

from bot.services.matches import matches, summaries
from cogs.delivery.attempt import Errand, is_lasting
from cogs.ui import matches as screens

_ARCHIVED_THREAD = 50083


async def post(errand: Errand) -> None:
    scene = await summaries.of(errand.core, errand.number)
    if not scene or scene.gathering.message_id:
        return
    try:
        if not scene.is_over:
            message = await errand.send(scene.gathering.channel_id, screens.of(scene))
        elif earlier := await errand.sender.find_earlier(errand.delivery, screens.of(scene)):
            message = earlier
        else:
            return
    except discord.HTTPException as error:
        if not is_lasting(error):
            raise
        await matches.abandon(errand.core, errand.number)
        return
    await matches.record_message(errand.core, errand.number, message.id)
    if errand.delivery.attempted_at:
        await redraw(errand)  # An earlier attempt's message may be out of date.


async def redraw(errand: Errand) -> None:
    await matches.end_if_decided(errand.core, errand.number)
    scene = await summaries.of(errand.core, errand.number)
    if not scene or not scene.gathering.message_id:
        return
    channel = errand.bot.get_partial_messageable(scene.gathering.channel_id)
    message = channel.get_partial_message(scene.gathering.message_id)
    await errand.sender.pace()
    try:
        await message.edit(**screens.of(scene).as_edit())
    except discord.NotFound:
        await matches.abandon(errand.core, errand.number)
    except discord.HTTPException as error:
        if error.code != _ARCHIVED_THREAD:
            raise
        await errand.bot.http.edit_channel(channel.id, archived=False)
        await message.edit(**screens.of(scene).as_edit())
