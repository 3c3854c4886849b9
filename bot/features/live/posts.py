"""What each recent post shows of its day's play, and when it may next be edited."""

import hashlib
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.days import days
from bot.core.days.days import Day
from bot.core.results.results import ResultChange
from bot.core.runtime import Runtime
from bot.core.servers import guilds, series
from bot.core.servers.guilds import Guild
from bot.db.connection import Connection
from bot.db.events import ServerEvent
from bot.db.shards import Shards
from bot.db.table import Table
from bot.features.live import named, progress
from bot.features.live.progress import NOTHING, Progress
from bot.features.live.settings import LIVE

BETWEEN_EDITS = 60
AFTER_A_REFUSAL = 600
# Long enough for a day's last results to reach its post, behind the next day's posts.
_LIVE_AFTER_CLOSING = 3600


@dataclass(frozen=True)
class Changed(ServerEvent):
    """A post may be out of date. Nothing is stored, so this costs an answer no query."""

    number: int | None = None
    """None for the latest."""


@dataclass(frozen=True)
class LivePost:
    guild_id: int
    number: int
    message_id: int
    shown: str | None
    """A digest. None if an edit may or may not have arrived."""
    next_edit_at: float = 0


class Editable(NamedTuple):
    guild: Guild
    day: Day
    next_edit_at: float


_table = Table("live_posts", LivePost, "guild_id", "number")


def follow_result(db: Connection, change: ResultChange) -> None:
    if not series.is_shared(change.puzzle.series_id):
        db.announce(Changed(change.puzzle.series_id, change.puzzle.number))


def follow_server(db: Connection, guild_id: int, *_: object) -> None:
    db.announce(Changed(guild_id))


def maybe_behind(db: Connection, shards: Shards, now: float) -> list[tuple[int, int]]:
    """The servers and numbers of the posts whose changes an earlier process may have dropped."""
    query = f"""SELECT series_id, days.number FROM days
        LEFT JOIN live_posts AS live ON guild_id = series_id AND live.number = days.number
        WHERE closes_at > ? AND days.message_id IS NOT NULL AND {shards.holding("series_id")}
        AND (guild_id IS NOT NULL OR EXISTS (SELECT 1 FROM puzzles JOIN results ON puzzle_id = id
            WHERE puzzles.series_id = days.series_id AND mode = 'daily'
                AND puzzles.number = days.number AND finished_at IS NOT NULL))"""
    return db.execute(query, (now - _LIVE_AFTER_CLOSING,)).fetchall()


def editable(db: Connection, guild_id: int, number: int | None, now: float) -> Editable | None:
    """None if the post no longer follows play."""
    day = days.find(db, guild_id, number) if number else days.latest_posted(db, guild_id)
    if not day or not day.message_id:
        return None
    guild, post = guilds.get(db, guild_id), find(db, day)
    if max(now, post.next_edit_at) >= day.closes_at + _LIVE_AFTER_CLOSING:
        return None
    if not guild[LIVE] and post.shown == _digest(NOTHING):
        return None
    return Editable(guild, day, post.next_edit_at)


def find(db: Connection, day: Day) -> LivePost:
    post = _table.get(db, day.series_id, day.number)
    if post and post.message_id == day.message_id:
        return post
    return LivePost(day.series_id, day.number, day.message_id or 0, _digest(NOTHING))


def save(db: Connection, post: LivePost) -> None:
    _table.put(db, post)
    query = "DELETE FROM live_posts WHERE guild_id = ? AND number < ?"
    db.execute(query, (post.guild_id, post.number - 1))


async def begin_edit(runtime: Runtime, day: Day, *, required: bool) -> Progress | None:
    """What the post is to show. None if it does already, unless the edit is required."""
    while True:
        guild, post = await runtime.db.read(
            lambda db: (guilds.get(db, day.series_id), find(db, day))
        )
        wanted = await progress.of_day(runtime, day) if guild[LIVE] else NOTHING
        if _digest(wanted) == post.shown and not required:
            return None
        if await _note(runtime, day, post, wanted):
            return wanted


async def _note(runtime: Runtime, day: Day, post: LivePost, wanted: Progress) -> bool:
    """False if one of its leaders has hidden, or lost their place, since it was read."""
    post = replace(post, shown=_digest(wanted), next_edit_at=runtime.now() + BETWEEN_EDITS)

    def note(db: Connection) -> bool:
        if is_current := named.add(db, day, wanted.named):
            save(db, post)
        return is_current

    return await runtime.db.write(note, only=day.series_id)


async def record_edit(runtime: Runtime, day: Day, shown: Progress) -> None:
    """The minute runs from now, as the edit may have waited its turn."""
    await _record(runtime, day, shown, runtime.now() + BETWEEN_EDITS)


async def record_deleted(runtime: Runtime, day: Day) -> None:
    await _record(runtime, day, NOTHING, day.closes_at + _LIVE_AFTER_CLOSING)


async def _record(runtime: Runtime, day: Day, shown: Progress, next_edit_at: float) -> None:
    def record(db: Connection) -> None:
        named.keep_only(db, day, shown.named)
        _table.put(db, replace(find(db, day), shown=_digest(shown), next_edit_at=next_edit_at))

    await runtime.db.write(record, only=day.series_id)


async def record_failure(runtime: Runtime, day: Day) -> None:
    next_edit_at = runtime.now() + AFTER_A_REFUSAL
    await runtime.db.write(
        lambda db: save(db, replace(find(db, day), shown=None, next_edit_at=next_edit_at)),
        only=day.series_id,
    )


def _digest(shown: Progress) -> str:
    leads = [
        (each.game, each.points, each.ace, each.tied, [shown.called[u] for u in each.user_ids])
        for each in shown.leads
    ]
    return hashlib.sha256(repr((shown.players, leads)).encode()).hexdigest()[:16]
