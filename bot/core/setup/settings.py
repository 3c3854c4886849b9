"""Moderators' settings and the state of a server."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import time
from typing import Any

from bot.core.cooldowns import PUZZLE_CHANGES
from bot.core.days import days, dictionaries, revisions
from bot.core.days.days import Day
from bot.core.days.dictionaries import one_at_a_time
from bot.core.days.schedule import Schedule
from bot.core.days.subjects import PostDaily, RetractDaily
from bot.core.outbox import deliveries
from bot.core.play.access import NOT_SET_UP
from bot.core.posting.opening import move_closing_time, next_day_at, original_of
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.core.servers.guilds import Guild
from bot.core.servers.members import Member
from bot.core.servers.setting import Changes, Channel, Role, Setting, declared
from bot.core.setup import shortages
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.hooks import Hook
from bot.i18n import Text

changed = Hook[[Connection, int, float], None]()
"""A server's settings were saved."""

BASICS: list[Setting[Any]] = [Guild.channel_id, Guild.post_time, Guild.timezone, Guild.language]
"""What set-up asks for."""


@dataclass(frozen=True)
class Overview:
    guild: Guild
    day: Day | None
    dictionary: Text
    now: float
    shared_time: time
    day_is_shared: bool


async def get(runtime: Runtime, guild_id: int) -> Guild:
    return await runtime.db.read(lambda db: guilds.get(db, guild_id))


async def overview(runtime: Runtime, guild_id: int) -> Overview:
    now = runtime.now()

    def read(db: Connection) -> Overview:
        guild, day = guilds.get(db, guild_id), days.latest_posted(db, guild_id)
        dictionary, is_shared = revisions.current(db, guild_id).name, day and original_of(db, day)
        return Overview(guild, day, dictionary, now, runtime.shared_time, bool(is_shared))

    return await runtime.db.read(read)


def preset(channel_id: int, *, community: bool) -> Changes:
    """The settings in which Friends and Community differ."""
    return {
        each: each.in_community(channel_id) if community else each.default
        for each in declared(Setting)
        if each.in_community
    }


async def configure(runtime: Runtime, moderator: Member, changes: Changes) -> None:
    """With no changes, they only want to see the settings."""
    if shortages.worth_counting(changes):
        # Here, so that a request that is refused saves nothing.
        runtime.cooldowns.spend(PUZZLE_CHANGES, moderator.user_id)
    if changes:
        await change(runtime, moderator.guild_id, changes)


async def change(runtime: Runtime, guild_id: int, changes: Changes) -> None:
    now = runtime.now()

    def store(db: Connection) -> None:
        before = guilds.get(db, guild_id)
        guild = guilds.change_settings(db, guild_id, _moved_along(before, changes) | changes)
        if Guild.paused in changes and guild.channel_id is None:
            raise Refusal(NOT_SET_UP)
        _check_roles_differ(guild)
        schedule = Schedule.in_force(guild, runtime.shared_time)
        if schedule != Schedule.in_force(before, runtime.shared_time):
            move_closing_time(db, guild, schedule, now)
        if before.paused and not guild.paused:
            day = days.latest(db, guild_id)
            guilds.note_resumed(db, guild_id, between_days=not day or day.closes_at <= now)
        if guild.language != before.language:
            dictionaries.follow_language(db, guild_id, now)
        deliveries.retry_now(db, now, guild_id)
        guilds.schedule_next_day(db, guild_id, next_day_at(db, guild, now, runtime.shared_time))
        changed(db, guild_id, now)

    if Guild.language not in changes:
        await runtime.db.write(store)
        return
    language = changes[Guild.language] or ""
    await runtime.lexicons.install(language)
    # Or an edit under way would bring back the list of the language before.
    async with one_at_a_time(guild_id):
        await runtime.db.write(store)
        runtime.server_languages[guild_id] = language


def _moved_along(guild: Guild, changes: Changes) -> Changes:
    if not guild.channel_id or Guild.channel_id not in changes:
        return {}
    alike = (each for each in declared(Channel) if guild[each] == guild.channel_id)
    return dict.fromkeys(alike, changes[Guild.channel_id])


def _check_roles_differ(guild: Guild) -> None:
    roles = declared(Role)
    chosen = [guild[each] for each in roles if guild[each]]
    if len(set(chosen)) < len(chosen):
        *others, last = (each.noun for each in roles)
        raise Refusal(
            "The {others} and {last} roles must be different roles.",
            others=tuple(others),
            last=last,
        )


async def bring_post_to(
    runtime: Runtime, guild_id: int, channel_id: int, is_deleted: Callable[[Day], Awaitable[bool]]
) -> None:
    """Post the open day again if its post is gone, and move it if it is in another channel."""
    posted = await runtime.db.read(lambda db: days.latest_posted(db, guild_id))
    if not posted or (posted.channel_id == channel_id and not await is_deleted(posted)):
        return
    now = runtime.now()

    def enqueue(db: Connection) -> None:
        day = days.latest(db, guild_id)
        if day and day.message_id and now < day.closes_at:
            days.forget_post(db, day)
            deliveries.enqueue(db, guild_id, PostDaily(day.number, day.date), now)
            deliveries.enqueue(db, guild_id, RetractDaily(day.channel_id or 0, day.message_id), now)

    await runtime.db.write(enqueue)
