"""The daily post, and what hangs from it."""

import logging
from contextlib import suppress
from functools import partial

import discord

from bot.errors import Refusal
from bot.services.daily import days, recap
from bot.services.outbox import outbox
from bot.services.rankings import standings
from cogs.delivery.attempt import Errand, is_lasting
from cogs.framework.obstacles import UPLOADS_LIMITED
from cogs.framework.permissions import FOR_THREADS, missing
from cogs.ui import posts
from cogs.ui import recap as recap_screens

log = logging.getLogger(__name__)

_THREAD_EXISTS = 160004


async def post(errand: Errand) -> None:
    core, guild, delivery = errand.core, errand.guild, errand.delivery
    daily = await days.daily_post(core, guild.id, errand.number)
    if not daily or daily.day.message_id:
        return
    reminder = _reminder_role(errand)
    screen = posts.daily(daily, reminder)
    if core.now() < daily.day.closes_at and (daily.day.posted or not guild.paused):
        channel_id = errand.puzzle_channel()
        message = await errand.sender.send_once(delivery, channel_id, screen, reminder)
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
        screen = posts.daily(daily, _reminder_role(errand))
        await errand.sender.edit(daily.day.channel_id, daily.day.message_id, screen)


def _reminder_role(errand: Errand) -> int | None:
    role = errand.server.get_role(errand.guild.reminder_role_id or 0)
    return role.id if role else None


async def take_reminder_role(errand: Errand) -> None:
    role_id, user_id = map(int, errand.delivery.subject.split(":"))
    server = errand.server
    if not (role := server.get_role(role_id)):
        return
    if not role.is_assignable() or not server.me.guild_permissions.manage_roles:
        raise Refusal("I'm not allowed to take the reminder role away.")
    await errand.sender.pace()
    with suppress(discord.NotFound):
        await errand.bot.http.remove_role(server.id, user_id, role_id, reason="Deleted their data")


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
    """A card that is refused isn't retried: its player is told why, and can share it again."""
    subject = errand.delivery.subject
    puzzle_id, user_id = map(int, subject.split(":"))
    outcome: discord.Message | str
    try:
        outcome = await _post_card(errand, puzzle_id, user_id)
    except Refusal as refusal:
        outcome = str(refusal)
    except discord.HTTPException as error:
        if not is_lasting(error):
            raise
        outcome = errand.bot.obstacles.note(errand.guild.id, error) or (
            f"Discord refused it with error {error.code or error.status}."
        )
    await outbox.record_card(errand.core, puzzle_id, user_id, posted=not isinstance(outcome, str))
    errand.bot.dispatch("card_settled", subject, outcome)


async def _post_card(errand: Errand, puzzle_id: int, user_id: int) -> discord.Message:
    if not (card := await standings.share_card(errand.core, puzzle_id, user_id)):
        raise Refusal("That result is no longer on record.")
    screen = posts.share(card, errand.delivery.id)
    if card.day.thread_id:
        # A thread that was deleted or locked leaves the channel.
        with suppress(discord.NotFound, discord.Forbidden):
            return await errand.send(card.day.thread_id, screen)
    return await errand.send(errand.puzzle_channel(), screen)


async def post_recap(errand: Errand) -> None:
    channel_id = errand.puzzle_channel()
    if not (found := await recap.of_day(errand.core, errand.guild.id, errand.number)):
        return
    draw = partial(errand.core.workers.in_background, errand.guild.id)
    try:
        await errand.send(channel_id, await draw(recap_screens.recap, found))
    except discord.HTTPException as error:
        if error.code != UPLOADS_LIMITED:
            raise
        errand.bot.obstacles.note(errand.guild.id, error)
        as_text = partial(recap_screens.recap, text_only=True)
        await errand.send(channel_id, await draw(as_text, found))
