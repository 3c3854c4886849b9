"""Whom each post names, so that a name can be taken off it however old it is."""

import json
from collections.abc import Iterable

from bot.core.days.days import Day
from bot.core.days.puzzles import StoredPuzzle
from bot.core.outbox import deliveries
from bot.core.results import results
from bot.core.servers import personal
from bot.db.connection import Connection
from bot.db.table import column
from bot.features.live.subjects import UpdatePost

# A regular leader is on many posts, and Discord allows a channel five edits in five seconds.
_EDITS_AT_ONCE, _SECONDS_BETWEEN = 3, 10


def add(db: Connection, day: Day, user_ids: list[int]) -> bool:
    """Before the edit is sent. False, and nobody is added, if someone may no longer be named."""
    query = f"""SELECT count(*) FROM members WHERE guild_id = ?1 AND hidden = 0
        AND user_id IN (SELECT value FROM json_each(?3))
        AND EXISTS (SELECT 1 FROM puzzles JOIN results ON puzzle_id = id
            WHERE puzzles.series_id = ?1 AND mode = 'daily' AND number = ?2
                AND results.user_id = members.user_id AND {results.ranks("?1")})"""
    if column(db, query, day.series_id, day.number, json.dumps(user_ids)) != [len(user_ids)]:
        return False
    db.executemany(
        "INSERT INTO live_names VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        [(day.series_id, day.number, each) for each in user_ids],
    )
    return True


def keep_only(db: Connection, day: Day, user_ids: list[int]) -> None:
    """Once Discord has taken the edit."""
    query = """DELETE FROM live_names WHERE guild_id = ? AND number = ?
        AND user_id NOT IN (SELECT value FROM json_each(?))"""
    db.execute(query, (day.series_id, day.number, json.dumps(user_ids)))


def remove_hidden(db: Connection, guild_id: int, now: float) -> None:
    query = """SELECT number FROM live_names JOIN members USING (guild_id, user_id)
        WHERE guild_id = ? AND hidden = 1"""
    _require_edits(db, guild_id, column(db, query, guild_id), now)


def follow_ban(db: Connection, guild_id: int, user_id: int, banned: bool, now: float) -> None:
    if banned:
        _remove(db, guild_id, user_id, now)


def follow_void(
    db: Connection, puzzle: StoredPuzzle, user_id: int, voided: bool, now: float
) -> None:
    if voided and puzzle.number in posts_naming(db, puzzle.series_id, user_id):
        _require_edits(db, puzzle.series_id, [puzzle.number or 0], now)


def after_restore(db: Connection, now: float) -> None:
    """Since the backup, the open days' posts may have named people whom it doesn't know."""
    query = "SELECT series_id, number FROM days WHERE wrapped_up = 0 AND message_id IS NOT NULL"
    for guild_id, number in db.execute(query).fetchall():
        _require_edits(db, guild_id, [number], now)


def posts_naming(db: Connection, guild_id: int, user_id: int) -> list[int]:
    query = "SELECT number FROM live_names WHERE guild_id = ? AND user_id = ?"
    return column(db, query, guild_id, user_id)


def _remove(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    _require_edits(db, guild_id, posts_naming(db, guild_id, user_id), now)


def _require_edits(db: Connection, guild_id: int, numbers: Iterable[int], now: float) -> None:
    for index, number in enumerate(sorted(set(numbers), reverse=True)):
        due_at = now + index // _EDITS_AT_ONCE * _SECONDS_BETWEEN
        deliveries.enqueue(db, guild_id, UpdatePost(number, required=True), due_at)


personal.declare(
    personal.Fact(
        key="named_on_posts",
        order=125,
        query=f"SELECT number FROM live_names WHERE {personal.THEIRS} ORDER BY number",
        erase=(_remove, f"DELETE FROM live_names WHERE {personal.THEIRS}"),
    )
)
