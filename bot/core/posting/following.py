"""The days of a server that follows the shared daily. Its dates are the shared ones."""

from dataclasses import dataclass, replace
from datetime import date

from bot.core.days import days, puzzles, revisions
from bot.core.days.days import Day
from bot.core.days.puzzles import StoredPuzzle
from bot.core.days.schedule import ONE_DAY
from bot.core.generation import games_of
from bot.core.posting import shared
from bot.core.posting.opening import PROMPTLY, LostPost, open_day
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.core.servers.guilds import Guild
from bot.db.connection import Connection
from bot.db.table import NEW
from bot.words.bundled import bundled_for


@dataclass(frozen=True)
class _Plan:
    last: Day | None
    day: Day
    copies: list[StoredPuzzle]
    """The server makes its own puzzle for any game that is missing."""


async def open_next_day(runtime: Runtime, guild: Guild, lost: LostPost | None = None) -> None:
    original = await shared.today(runtime, bundled_for(guild.language))
    now = runtime.now()

    def wait_for_next_day(db: Connection) -> None:
        if guilds.get(db, guild.id) == guild:
            guilds.schedule_next_day(db, guild.id, original.closes_at)

    if plan := await runtime.db.read(lambda db: _plan(db, guild, original, now)):
        await open_day(runtime, guild, plan.last, plan.day, plan.copies, lost)
    else:
        await runtime.db.write(wait_for_next_day)


def _plan(db: Connection, guild: Guild, original: Day, now: float) -> _Plan | None:
    """None if the server has had that date, or those puzzles, already."""
    last = days.latest(db, guild.id)
    originals = puzzles.dailies(db, original.series_id, original.number)
    day = Day(guild.id, last.number + 1 if last else 1, original.date, now, original.closes_at)
    if last:
        following = (date.fromisoformat(last.date) + ONE_DAY).isoformat()
        if following > day.date or any(puzzles.is_copied(db, each, guild.id) for each in originals):
            return None
        if following < day.date and not guild.resumed and now - last.closes_at < PROMPTLY:
            # Its zone was a date behind. That date shares the time left with the one that is due.
            halfway = (now + day.closes_at) / 2
            return _Plan(last, replace(day, date=following, closes_at=halfway), [])
    copies = [
        replace(each, id=NEW, series_id=guild.id, original_id=each.id)
        for each in originals
        if each.game in games_of(guild) and not _shows_blocked_word(db, guild.id, each)
    ]
    return _Plan(last, day, copies)


def _shows_blocked_word(db: Connection, guild_id: int, original: StoredPuzzle) -> bool:
    return not original.ends.isdisjoint(revisions.blocked_now(db, guild_id, original.list_id))
