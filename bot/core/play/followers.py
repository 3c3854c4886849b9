"""Who plays in which following server, and so has their shared results counted there.

Someone who leaves a server stops counting, but Discord says so only if asked. It is asked once on
each day that a player's result arrives from elsewhere, about a few players at a time.
"""

from dataclasses import dataclass

from bot.core.days import puzzles
from bot.core.outbox import deliveries
from bot.core.outbox.subjects import DAY, Subject
from bot.core.results import results
from bot.core.runtime import Runtime
from bot.db.connection import Connection
from bot.db.table import column

_BATCH = 5
_SECONDS_APART = 30
# The cross joins start from the player's few servers, and not from the thousands that follow.
_RUNNING = """members CROSS JOIN puzzles CROSS JOIN days CROSS JOIN guilds
    WHERE plays = 1 AND puzzles.series_id = members.guild_id AND replaced = 0
        AND days.series_id = puzzles.series_id AND days.number = puzzles.number
        AND days.closes_at > :now AND posted = 1 AND wrapped_up = 0
        AND guilds.id = members.guild_id AND removed_at IS NULL"""


def counting_for(
    db: Connection, original_id: int, user_id: int, now: float
) -> list[tuple[int, bool]]:
    """Those running in the player's servers: each one's id, and if they may have left there."""
    query = f"""SELECT puzzles.id, check_after <= :now FROM {_RUNNING}
        AND members.user_id = :user AND original_id = :original"""
    return db.execute(query, {"user": user_id, "original": original_id, "now": now}).fetchall()


def with_results(db: Connection, original_id: int, guild_id: int) -> list[int]:
    """Those who play in the server, and have a result on the shared daily."""
    query = """SELECT members.user_id FROM members CROSS JOIN results
        WHERE guild_id = ? AND plays = 1 AND puzzle_id = ? AND results.user_id = members.user_id"""
    return column(db, query, guild_id, original_id)


def plays(db: Connection, guild_id: int, user_id: int) -> bool:
    query = "SELECT 1 FROM members WHERE guild_id = ? AND user_id = ? AND plays = 1"
    return bool(column(db, query, guild_id, user_id))


def note_playing(db: Connection, guild_id: int, user_id: int, *, plays: bool = True) -> None:
    """For the rest of the server's day, nobody need ask whether they are still in it."""
    db.execute(
        """UPDATE members SET plays = ?3, check_after = coalesce((SELECT closes_at FROM days
            WHERE series_id = ?1 AND posted = 1 ORDER BY number DESC LIMIT 1), 0)
        WHERE guild_id = ?1 AND user_id = ?2""",
        (guild_id, user_id, plays),
    )


def _unchecked(db: Connection, guild_id: int, now: float, most: int) -> list[int]:
    """Those counted on an open shared daily who may have left the server."""
    query = """SELECT DISTINCT results.user_id
        FROM days CROSS JOIN puzzles CROSS JOIN results CROSS JOIN members
        WHERE days.series_id = ?1 AND days.closes_at > ?2 AND posted = 1 AND days.number = (
                SELECT max(number) FROM days WHERE series_id = ?1 AND posted = 1)
            AND puzzles.series_id = ?1 AND mode = 'daily' AND puzzles.number = days.number
            AND original_id IS NOT NULL AND puzzle_id = puzzles.id
            AND guild_id = ?1 AND members.user_id = results.user_id
            AND plays = 1 AND check_after <= ?2 ORDER BY 1 LIMIT ?3"""
    return column(db, query, guild_id, now, most)


@dataclass(frozen=True)
class FindLeavers(Subject, kind="leavers"):
    lifetime = DAY


def ask_about_leavers(db: Connection, guild_id: int, now: float, wait: float = 0) -> None:
    if _unchecked(db, guild_id, now, 1):
        deliveries.enqueue(db, guild_id, FindLeavers(), now + wait)


async def ask_about_the_rest(runtime: Runtime, guild_id: int) -> None:
    now = runtime.now()
    await runtime.db.write(
        lambda db: ask_about_leavers(db, guild_id, now, _SECONDS_APART), only=guild_id
    )


async def to_check(runtime: Runtime, guild_id: int) -> list[int]:
    now = runtime.now()
    return await runtime.db.read(lambda db: _unchecked(db, guild_id, now, _BATCH))


async def record_check(runtime: Runtime, guild_id: int, user_id: int, *, left: bool) -> None:
    now = runtime.now()

    def store(db: Connection) -> None:
        note_playing(db, guild_id, user_id, plays=not left)
        for puzzle in puzzles.open_to_all(db, guild_id, now) if left else ():
            if puzzle.original_id and (copy := results.get(db, puzzle.id, user_id)):
                results.remove(db, puzzle, copy)

    await runtime.db.write(store, only=user_id)
