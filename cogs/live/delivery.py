"""Editing a daily post to show how its day is going."""

from dataclasses import replace

import discord

from bot.core.days.days import Day
from bot.core.outbox import faults
from bot.core.outbox.policy import Trouble
from bot.core.posting import opening
from bot.core.posting.opening import DailyPost
from bot.core.runtime import Runtime
from bot.errors import Refusal
from bot.features.live import posts
from bot.features.live.progress import NOTHING, Progress
from bot.features.live.subjects import UpdatePost
from bot.i18n import Text
from cogs.framework.delivery.attempt import Attempt, trouble_of
from cogs.framework.permissions import missing
from cogs.live import screens
from cogs.posting.posts import days_puzzles

_TO_EDIT = discord.Permissions(view_channel=True, embed_links=True)


async def update(attempt: Attempt, subject: UpdatePost) -> None:
    """Where the bot is shut out, a `Refusal` keeps a required edit until it is let in again."""
    runtime = attempt.runtime
    daily = await opening.daily_post(runtime, attempt.guild.id, subject.number)
    if not daily or not daily.day.message_id:
        return
    day = daily.day
    if not (channel := attempt.server.get_channel(day.channel_id or 0)):
        await posts.record_deleted(runtime, day)
        return
    if lacking := missing(channel, _TO_EDIT):
        raise Refusal(faults.LACKING(names=lacking))
    if not (wanted := await posts.begin_edit(runtime, day, required=subject.required)):
        return
    try:
        await _show(attempt, daily, wanted)
    except discord.HTTPException as error:
        if subject.required and trouble_of(error) is Trouble.REJECTED:
            await _show(attempt, daily, NOTHING)  # Another leader's name may be the cause.
        elif trouble_of(error) is Trouble.SHUT_OUT:
            raise Refusal(faults.DISCORD_ERROR(code=error.code)) from error
        else:
            raise


async def _show(attempt: Attempt, daily: DailyPost, shown: Progress) -> None:
    day = daily.day
    card = days_puzzles(day, daily.puzzles).card
    assert card and day.channel_id and day.message_id
    card = replace(card, fields=screens.fields(shown))
    if await attempt.sender.edit_card(day.channel_id, day.message_id, card):
        await posts.record_edit(attempt.runtime, day, shown)
    else:
        await posts.record_deleted(attempt.runtime, day)


async def fields_to_keep(runtime: Runtime, day: Day) -> list[tuple[Text, Text]]:
    """For an edit that has another cause, such as a replaced puzzle."""
    return screens.fields(await posts.begin_edit(runtime, day, required=True) or NOTHING)
