"""The daily post, and what hangs from it."""

import logging
from contextlib import suppress

import discord

from bot.services import days, recap, standings
from cogs.errands.errand import Errand
from cogs.permissions import FOR_THREADS, missing
from cogs.ui import posts
from cogs.ui import recap as recap_screens

log = logging.getLogger(__name__)

_THREAD_EXISTS = 160004


async def post(errand: Errand) -> None:
    core, guild, delivery = errand.core, errand.guild, errand.delivery
    daily = await days.daily_post(core, guild.id, errand.number)
    if not daily or daily.day.message_id:
        return
    screen = posts.daily(daily)
    if core.now() < daily.day.closes_at and (daily.day.posted or not guild.paused):
        channel_id = errand.puzzle_channel()
        message = await errand.sender.send_once(
            delivery, channel_id, screen, guild.reminder_role_id
        )
    elif earlier := await errand.sender.find_earlier(delivery, screen):
        message = earlier
    else:
        await days.discard_unposted(core, guild.id)
        return
    if screen.embed and [each.description for each in message.embeds] != [screen.embed.description]:
        await errand.sender.edit(message.channel.id, message.id, screen)
    at = message.created_at.timestamp()
    await days.record_post(core, daily.day, message.channel.id, message.id, at)
    log.info("Posted day %s in server %s", daily.day.number, guild.id)


async def edit(errand: Errand) -> None:
    daily = await days.daily_post(errand.core, errand.guild.id, errand.number)
    if daily and daily.day.channel_id and daily.day.message_id:
        await errand.sender.edit(daily.day.channel_id, daily.day.message_id, posts.daily(daily))


async def retract(errand: Errand) -> None:
    channel_id, message_id = map(int, errand.delivery.subject.split(":"))
    channel = errand.server.get_channel(channel_id)
    if (
        isinstance(channel, discord.TextChannel)
        and channel.permissions_for(channel.guild.me).view_channel
    ):
        await errand.sender.pace()
        with suppress(discord.NotFound):
            await channel.get_partial_message(message_id).delete()


async def open_thread(errand: Errand) -> None:
    daily = await days.daily_post(errand.core, errand.guild.id, errand.number)
    if not daily or not daily.day.message_id:
        return
    channel = errand.server.get_channel(daily.day.channel_id or 0)
    if not isinstance(channel, discord.TextChannel) or missing(channel, FOR_THREADS):
        return
    await errand.sender.pace()
    try:
        await channel.get_partial_message(daily.day.message_id).create_thread(
            name=f"Doublets #{daily.day.number} (no spoilers)", auto_archive_duration=1440
        )
    except discord.HTTPException as error:
        if error.code != _THREAD_EXISTS:
            raise
    await days.record_thread(errand.core, daily.day)


async def share(errand: Errand) -> None:
    card = await standings.share_card(errand.core, *map(int, errand.delivery.subject.split(":")))
    if not card:
        return
    if card.day.thread_id:
        # A thread that was deleted or locked leaves the channel.
        with suppress(discord.NotFound, discord.Forbidden):
            await errand.send(card.day.thread_id, posts.share(card))
            return
    await errand.send(errand.puzzle_channel(), posts.share(card))


async def post_recap(errand: Errand) -> None:
    channel_id = errand.puzzle_channel()
    if found := await recap.of_day(errand.core, errand.guild.id, errand.number):
        await errand.send(
            channel_id,
            await errand.core.workers.in_background(errand.guild.id, recap_screens.recap, found),
        )
