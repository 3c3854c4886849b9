"""Sending the daily DM to one person, exactly once."""

import asyncio
import hashlib
import logging
from datetime import UTC, datetime

import aiohttp
import discord

from bot.errors import Refusal
from bot.features.reminders import daily_dms
from bot.features.reminders.daily_dms import Reminder
from bot.i18n import Language
from cogs.framework.bot_base import BotBase
from cogs.framework.delivery import post_ids
from cogs.framework.limits import quarantine
from cogs.framework.limits.rate_limiter import impatient
from cogs.reminders import screens

log = logging.getLogger(__name__)

FAILURES = (discord.HTTPException, discord.RateLimited, OSError, aiohttp.ClientError)
# Unknown user, no access, can't DM them, invalid recipient and no server in common.
_CLOSED = (10013, 50001, 50007, 50033, 50278)
# About the bot, not the person: opening DMs too fast and sending disabled.
_HELD_BACK = (40003, 40004)
_UNKNOWN_CHANNEL = 10003
_REST_IF_HELD_BACK = 600
# So DMs make at most 600 invalid requests in ten minutes. At 2,500 every post is stopped.
REST_AFTER_A_FAILURE = 1
_SECONDS_FOR_ONE_ATTEMPT = 45
_LOOK_BACK_SECONDS = 300
_MESSAGES_SEARCHED = 100


def are_closed(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in _CLOSED


async def send_trial(bot: BotBase, user_id: int, channel_id: int | None, language: Language) -> int:
    """Only sending shows whether DMs are open. Returns the channel's id."""
    with impatient():
        async with (
            quarantine.unless_stopped(bot.runtime),
            asyncio.timeout(_SECONDS_FOR_ONE_ATTEMPT),
        ):
            channel_id = channel_id or await _open(bot, user_id)
            await bot.rate_limiter.pace()
            channel = bot.get_partial_messageable(channel_id)
            await channel.send(**screens.trial().as_new(language))
    return channel_id


async def deliver(bot: BotBase, reminders: list[Reminder]) -> float:
    """Returns the seconds for which no more should be sent."""
    attempts = (_attempt(bot, each) for each in reminders)
    failures = [error for error in await asyncio.gather(*attempts, return_exceptions=True) if error]
    for error in failures:
        if not isinstance(error, (*FAILURES, Refusal)):
            log.error("Failed to send a daily DM", exc_info=error)
    asked = max(map(_rest_asked_by, failures), default=0)
    return asked + len(failures) * REST_AFTER_A_FAILURE


def _rest_asked_by(error: BaseException) -> float:
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    held_back = isinstance(error, discord.HTTPException) and error.code in _HELD_BACK
    return _REST_IF_HELD_BACK if held_back else 0


async def _attempt(bot: BotBase, reminder: Reminder) -> None:
    runtime, user_id = bot.runtime, reminder.dm.user_id
    try:
        with impatient():
            async with quarantine.watching(runtime), asyncio.timeout(_SECONDS_FOR_ONE_ATTEMPT):
                await _send_once(bot, reminder)
    except Exception as error:
        if are_closed(error):
            await daily_dms.note_closed(runtime, user_id)
            raise
        if isinstance(error, discord.HTTPException) and error.code == _UNKNOWN_CHANNEL:
            await daily_dms.note_channel(runtime, user_id, None)
        log.warning("Postponed a daily DM: %s", str(error) or type(error).__name__)
        await daily_dms.put_off(runtime, reminder)
        raise
    await daily_dms.settle(runtime, reminder)


async def _open(bot: BotBase, user_id: int) -> int:
    await bot.rate_limiter.pace()
    # Not `create_dm`, which would answer from its cache with a channel that is gone.
    return int((await bot.http.start_private_message(user_id))["id"])


async def _send_once(bot: BotBase, reminder: Reminder) -> None:
    """The nonce stops a quick repeat. The stored attempt and the history stop a late one."""
    dm, day = reminder.dm, reminder.offer.day
    if not (channel_id := dm.channel_id):
        channel_id = await _open(bot, dm.user_id)
        await daily_dms.note_channel(bot.runtime, dm.user_id, channel_id)
    channel = bot.get_partial_messageable(channel_id)
    if reminder.was_attempted and await _may_have_it(bot, channel, reminder):
        return
    what = f"{dm.user_id} {day.series_id} {day.number}"
    await bot.rate_limiter.pace()
    language, emojis = bot.language_called(reminder.language), bot.tiles.for_reader(dm.user_id)
    await channel.send(
        **screens.reminder(reminder.offer).as_new(language, emojis),
        nonce=hashlib.sha256(what.encode()).hexdigest()[:25],
    )


async def _may_have_it(
    bot: BotBase, channel: discord.PartialMessageable, reminder: Reminder
) -> bool:
    """A chat too long to search counts, since whoever wrote it needs no reminder."""
    day = reminder.offer.day
    since = datetime.fromtimestamp(day.opens_at - _LOOK_BACK_SECONDS, UTC)
    await bot.rate_limiter.pace()
    messages = [each async for each in channel.history(after=since, limit=_MESSAGES_SEARCHED)]
    # Any day's number will do, since a restore may have changed it.
    buttons = (each for message in messages for each in post_ids.buttons_on(message))
    return len(messages) == _MESSAGES_SEARCHED or any(
        screens.marks_a_reminder(each.custom_id or "") for each in buttons
    )
