"""Whether people play, come back and finish, for moderators."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from bot.core.cooldowns import LIGHT_COMMANDS
from bot.core.days import days
from bot.core.days.schedule import today_in
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.db.database import snapshot
from bot.errors import Refusal
from bot.features.insights import counts
from bot.features.insights.counts import Outcomes, Turnout

T = TypeVar("T")

DAYS_SHOWN = 28


@dataclass(frozen=True)
class Insights:
    days: list[Turnout]
    dates: dict[int, str]
    """By number."""
    last_is_open: bool
    outcomes: list[Outcomes]
    """Of closed days only: how others fare on an open puzzle is a clue to it."""


async def report(runtime: Runtime, moderator: Member, present: Callable[[Insights], T]) -> T:
    """Counts and presents on its own connection and in its own line, so no answer waits."""
    runtime.cooldowns.spend(LIGHT_COMMANDS, moderator.user_id)
    guild_id, now = moderator.guild_id, runtime.now()

    def gather() -> Insights:
        with snapshot(runtime.db.location) as db:
            if not (day := days.latest_posted(db, guild_id)):
                raise Refusal("There is nothing to chart: no puzzle has been posted here yet.")
            first, is_open = max(1, day.number - DAYS_SHOWN + 1), now < day.closes_at
            return Insights(
                counts.turnout(db, guild_id, first, day.number),
                days.dates_since(db, guild_id, first),
                is_open,
                counts.outcomes(db, guild_id, first, day.number - is_open),
            )

    return await runtime.workers.in_thread((guild_id, "insights"), lambda: present(gather()))


async def players_this_week(runtime: Runtime, guild_id: int) -> int:
    """Those who have begun a daily since Monday."""
    today = await today_in(runtime, guild_id)
    monday = (today - timedelta(today.weekday())).isoformat()

    def count(db: Connection) -> int:
        latest = days.latest_posted(db, guild_id)
        dates = days.dates_since(db, guild_id, latest.number - 6) if latest else {}
        week = [number for number, date in dates.items() if date >= monday]
        return counts.players(db, guild_id, min(week), max(week)) if week else 0

    return await runtime.db.read_long(count)
