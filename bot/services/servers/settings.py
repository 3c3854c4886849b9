"""Moderators' settings and the state of a server."""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from bot.errors import Refusal
from bot.puzzles.game import Order
from bot.puzzles.games import GAMES
from bot.runtime.runtime import Runtime
from bot.services.daily.days import move_closing_time, next_day_at
from bot.services.daily.schedule import week_of
from bot.services.play.generation import games_of
from bot.services.rankings import seasons
from bot.storage.connection import Connection
from bot.storage.subjects import PostDaily, RetractDaily
from bot.storage.tables import days, deliveries, guilds, revisions
from bot.storage.tables.days import Day
from bot.storage.tables.guilds import Guild

NOT_SET_UP = "Doublets isn't set up here yet. A moderator can start it with /puzzles setup."
_WEEKS_IN_A_YEAR = 52


@dataclass(frozen=True)
class Overview:
    guild: Guild
    day: Day | None
    dictionary: str
    now: float


async def get(runtime: Runtime, guild_id: int) -> Guild:
    return await runtime.db.read(lambda db: guilds.get(db, guild_id))


async def overview(runtime: Runtime, guild_id: int) -> Overview:
    now = runtime.now()
    return await runtime.db.read(
        lambda db: Overview(
            guilds.get(db, guild_id),
            days.latest_posted(db, guild_id),
            revisions.current(db, guild_id).name,
            now,
        )
    )


async def change(runtime: Runtime, guild_id: int, **changes: Any) -> Guild:
    now = runtime.now()

    def store(db: Connection) -> Guild:
        before = guilds.get(db, guild_id)
        guild = replace(before, **changes)
        if "paused" in changes and guild.channel_id is None:
            raise Refusal(NOT_SET_UP)
        roles = (guild.moderator_role_id, guild.champion_role_id, guild.reminder_role_id)
        if any(role and roles.count(role) > 1 for role in roles):
            raise Refusal("The moderator, champion and reminder roles must be different roles.")
        rescheduled = (guild.post_time, guild.timezone) != (before.post_time, before.timezone)
        if rescheduled:
            move_closing_time(db, guild, now)
        if before.paused and not guild.paused:
            day = days.latest(db, guild_id)
            guild = replace(guild, resumed=not day or day.closes_at <= now)
        deliveries.retry_now(db, now, guild_id)
        guild = replace(guild, next_day_at=next_day_at(db, guild, now))
        guilds.change_settings(
            db, guild_id, **changes, resumed=guild.resumed, next_day_at=guild.next_day_at
        )
        seasons.review_roles(db, guild_id, now)
        return guild

    return await runtime.db.write(store)


async def repost_open_day(runtime: Runtime, guild_id: int) -> None:
    """For when the day's post is gone or in the wrong channel. If it still exists, it moves."""
    now = runtime.now()

    def enqueue(db: Connection) -> None:
        day = days.latest(db, guild_id)
        if day and day.message_id and now < day.closes_at:
            days.forget_post(db, day)
            deliveries.enqueue(db, guild_id, PostDaily(day.number, day.date), now)
            deliveries.enqueue(db, guild_id, RetractDaily(day.channel_id or 0, day.message_id), now)

    await runtime.db.write(enqueue)


async def shortages(runtime: Runtime, guild: Guild) -> list[str]:
    """A warning for each choice that leaves less than a year of fair puzzles."""
    lexicon_key = await runtime.db.read(lambda db: runtime.lexicons.key_in_use(db, guild.id))
    warnings = []
    for game in map(GAMES.__getitem__, games_of(guild)):
        chosen = guild.chosen_length(game.name)
        for difficulty, days_a_week in Counter(week_of(guild)).items():
            order, needed, pool = (
                Order(difficulty, bool(guild.wrap)),
                days_a_week * _WEEKS_IN_A_YEAR,
                0,
            )
            for length in (chosen,) if chosen else game.bands[difficulty].lengths:
                if pool < needed:
                    lexicon = await runtime.lexicons.lexicon(lexicon_key, length)
                    count = game.count_puzzles
                    pool += await runtime.workers.in_thread(
                        guild.id, count, lexicon, order, Random(0), needed
                    )
            if pool < needed:
                warnings.append(
                    f"About {pool:,} fair {difficulty} {game.name} puzzles fit these settings, "
                    "which is less than a year's worth. After them come the nearest fair ones."
                )
    return warnings
