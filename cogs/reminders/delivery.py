"""Whom a server's daily post mentions, and keeping its reminder role with those who asked."""

from contextlib import suppress

import discord

from bot.core.days.days import Day
from bot.core.outbox import faults
from bot.errors import Refusal
from bot.features.reminders import pings
from bot.features.reminders.pings import OfferReminderRole, Ping, ReviewPings, TakeReminderRole
from bot.features.reminders.settings import REMINDER_ROLE
from cogs.framework import roles
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt
from cogs.play.leavers import UNKNOWN_MEMBER, has_left
from cogs.posting import mentions, notices
from cogs.reminders import ping_screens

# A post that falls due waits for this many requests at most.
_AT_ONCE = 10


async def to_mention(attempt: Attempt, day: Day) -> list[int]:
    if day.posted:
        return await pings.mentioned(attempt.runtime, day)
    # A rule against many mentions must not cost the server its puzzles.
    most = 0 if attempt.guild.fault == faults.AUTOMOD else pings.MOST_MENTIONED
    role_id = roles.heard_id(attempt.server, attempt.guild)
    return await pings.choose(attempt.runtime, day, role_id, most=most)


async def review(attempt: Attempt, _: ReviewPings) -> None:
    runtime, guild = attempt.runtime, attempt.guild
    heard_id = roles.heard_id(attempt.server, guild)
    if await _hand_out_some(attempt) or await _check_some(attempt, heard_id):
        await pings.review_again(runtime, guild.id)
    elif await pings.are_too_many(runtime, guild.id, heard_id):
        await pings.offer_role(runtime, guild.id)


async def _hand_out_some(attempt: Attempt) -> bool:
    role = roles.pinged(attempt.server, attempt.guild)
    if not role or roles.why_cant_use(role, attempt.guild, REMINDER_ROLE):
        return False
    lacking = await pings.without(attempt.runtime, attempt.guild.id, role.id)
    for ping in lacking[:_AT_ONCE]:
        await _give(attempt, ping, role.id)
    return bool(lacking)


async def _give(attempt: Attempt, ping: Ping, role_id: int) -> None:
    reason = ping_screens.AUDIT_REASON.render(attempt.language)
    await attempt.sender.pace()
    try:
        await attempt.bot.http.add_role(ping.guild_id, ping.user_id, role_id, reason=reason)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MEMBER:
            raise
        await pings.note_check(attempt.runtime, ping, left=True)
    else:
        await pings.note_role_given(attempt.runtime, ping, role_id)


async def _check_some(attempt: Attempt, heard_id: int | None) -> bool:
    runtime = attempt.runtime
    found = await pings.without(runtime, attempt.guild.id, heard_id)
    due = [each for each in found if each.needs_checking(runtime.now())]
    for ping in due[:_AT_ONCE]:
        await pings.note_check(runtime, ping, left=await has_left(attempt, ping.user_id))
    return bool(due)


async def offer_role(attempt: Attempt, _: OfferReminderRole) -> None:
    await notices.tell(attempt, ping_screens.role_offer(attempt.server.id, attempt.server.name))


async def take_reminder_role(attempt: Attempt, subject: TakeReminderRole) -> None:
    role_id, user_id = subject.role_id, subject.user_id
    server = attempt.server
    if not (role := server.get_role(role_id)):
        return
    if await pings.find(attempt.runtime, server.id, user_id):  # They have asked again since.
        return
    if not role.is_assignable() or not server.me.guild_permissions.manage_roles:
        raise Refusal("I'm not allowed to take the reminder role away.")
    reason = ping_screens.AUDIT_REASON.render(attempt.language)
    await attempt.sender.pace()
    with suppress(discord.NotFound):
        await attempt.bot.http.remove_role(server.id, user_id, role_id, reason=reason)


def connect() -> None:
    mentions.people.add(to_mention)
    handlers.add(ReviewPings, review)
    handlers.add(OfferReminderRole, offer_role)
    handlers.add(TakeReminderRole, take_reminder_role)
