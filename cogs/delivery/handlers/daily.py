"""The daily post, and what hangs from it."""

import logging
from contextlib import suppress
from functools import partial

import discord

from bot.errors import Refusal
from bot.services.daily import days, recap
from bot.services.outbox import outbox
from bot.services.rankings import standings
from bot.storage.subjects import (
    EditDaily,
    OpenThread,
    PostCard,
    PostDaily,
    PostRecap,
    RetractDaily,
    TakeReminderRole,
)
from cogs.delivery.attempt import Attempt, is_lasting
from cogs.framework.obstacles import UPLOADS_LIMITED
from cogs.framework.permissions import FOR_THREADS, missing
from cogs.ui import posts
from cogs.ui import recap as recap_screens

log = logging.getLogger(__name__)

_THREAD_EXISTS = 160004


async def post(attempt: Attempt, subject: PostDaily) -> None:
    runtime, guild, delivery = attempt.runtime, attempt.guild, attempt.delivery
    daily = await days.daily_post(runtime, guild.id, subject.number)
    if not daily or daily.day.message_id:
        return
    reminder = _reminder_role(attempt)
    screen = posts.daily(daily, reminder)
    if runtime.now() < daily.day.closes_at and (daily.day.posted or not guild.paused):
        channel_id = attempt.puzzle_channel()
        message = await attempt.sender.send_once(delivery, channel_id, screen, reminder)
    elif earlier := await attempt.sender.find_earlier(delivery, screen):
        message = earlier
    else:
        await days.discard_unposted(runtime, guild.id)
        return
    if screen.card and [each.description for each in message.embeds] != [
        screen.card.render(attempt.language).description
    ]:
        await attempt.sender.edit(message.channel.id, message.id, screen)
    at = message.created_at.timestamp()
    await days.record_post(runtime, daily.day, message.channel.id, message.id, at)
    log.info("Posted day %s in server %s", daily.day.number, guild.id)


async def edit(attempt: Attempt, subject: EditDaily) -> None:
    daily = await days.daily_post(attempt.runtime, attempt.guild.id, subject.number)
    if daily and daily.day.channel_id and daily.day.message_id:
        screen = posts.daily(daily, _reminder_role(attempt))
        await attempt.sender.edit(daily.day.channel_id, daily.day.message_id, screen)


def _reminder_role(attempt: Attempt) -> int | None:
    role = attempt.server.get_role(attempt.guild.reminder_role_id or 0)
    return role.id if role else None


async def take_reminder_role(attempt: Attempt, subject: TakeReminderRole) -> None:
    role_id, user_id = subject.role_id, subject.user_id
    server = attempt.server
    if not (role := server.get_role(role_id)):
        return
    if not role.is_assignable() or not server.me.guild_permissions.manage_roles:
        raise Refusal("I'm not allowed to take the reminder role away.")
    await attempt.sender.pace()
    with suppress(discord.NotFound):
        await attempt.bot.http.remove_role(server.id, user_id, role_id, reason="Deleted their data")


async def retract(attempt: Attempt, subject: RetractDaily) -> None:
    channel_id, message_id = subject.channel_id, subject.message_id
    channel = attempt.server.get_channel(channel_id)
    if (
        isinstance(channel, discord.TextChannel)
        and channel.permissions_for(channel.guild.me).view_channel
    ):
        await attempt.sender.pace()
        with suppress(discord.NotFound):
            await channel.get_partial_message(message_id).delete()


async def open_thread(attempt: Attempt, subject: OpenThread) -> None:
    daily = await days.daily_post(attempt.runtime, attempt.guild.id, subject.number)
    if not daily or not daily.day.message_id:
        return
    channel = attempt.server.get_channel(daily.day.channel_id or 0)
    if not isinstance(channel, discord.TextChannel) or missing(channel, FOR_THREADS):
        return
    await attempt.sender.pace()
    try:
        await channel.get_partial_message(daily.day.message_id).create_thread(
            name=f"Doublets #{daily.day.number} (no spoilers)", auto_archive_duration=1440
        )
    except discord.HTTPException as error:
        if error.code != _THREAD_EXISTS:
            raise
    await days.record_thread(attempt.runtime, daily.day)


async def share(attempt: Attempt, subject: PostCard) -> None:
    """A card that is refused isn't retried: its player is told why, and can share it again."""
    puzzle_id, user_id = subject.puzzle_id, subject.user_id
    outcome: discord.Message | str
    try:
        outcome = await _post_card(attempt, puzzle_id, user_id)
    except Refusal as refusal:
        outcome = str(refusal)
    except discord.HTTPException as error:
        if not is_lasting(error):
            raise
        outcome = attempt.bot.obstacles.note(attempt.guild.id, error) or (
            f"Discord refused it with error {error.code or error.status}."
        )
    await outbox.record_card(
        attempt.runtime, puzzle_id, user_id, posted=not isinstance(outcome, str)
    )
    attempt.bot.dispatch("card_settled", subject, outcome)


async def _post_card(attempt: Attempt, puzzle_id: int, user_id: int) -> discord.Message:
    if not (card := await standings.share_card(attempt.runtime, puzzle_id, user_id)):
        raise Refusal("That result is no longer on record.")
    screen = posts.share(card, attempt.delivery.id)
    if card.day.thread_id:
        # A thread that was deleted or locked leaves the channel.
        with suppress(discord.NotFound, discord.Forbidden):
            return await attempt.send(card.day.thread_id, screen)
    return await attempt.send(attempt.puzzle_channel(), screen)


async def post_recap(attempt: Attempt, subject: PostRecap) -> None:
    channel_id = attempt.puzzle_channel()
    if not (found := await recap.of_day(attempt.runtime, attempt.guild.id, subject.number)):
        return
    draw = partial(attempt.runtime.workers.in_background, attempt.guild.id)
    try:
        await attempt.send(channel_id, await draw(recap_screens.recap, found))
    except discord.HTTPException as error:
        if error.code != UPLOADS_LIMITED:
            raise
        attempt.bot.obstacles.note(attempt.guild.id, error)
        as_text = partial(recap_screens.recap, text_only=True)
        await attempt.send(channel_id, await draw(as_text, found))
