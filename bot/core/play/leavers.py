"""Someone who has left a following server stops counting there. Discord tells only if asked.

It is asked once on each day that a player's result arrives from elsewhere. Nobody waits for the
answer, so it is asked about a few at a time, and posts go in between.
"""

from dataclasses import dataclass

from bot.core.days import puzzles
from bot.core.outbox import deliveries
from bot.core.outbox.subjects import DAY, Subject
from bot.core.play import followers
from bot.core.results import results
from bot.core.runtime import Runtime
from bot.db.connection import Connection

_BATCH = 5
_SECONDS_APART = 30


@dataclass(frozen=True)
class FindLeavers(Subject, kind="leavers"):
    lifetime = DAY


def ask(db: Connection, guild_id: int, now: float, wait: float = 0) -> None:
    if followers.unchecked(db, guild_id, now, 1):
        deliveries.enqueue(db, guild_id, FindLeavers(), now + wait)


async def ask_about_the_rest(runtime: Runtime, guild_id: int) -> None:
    now = runtime.now()
    await runtime.db.write(lambda db: ask(db, guild_id, now, _SECONDS_APART), only=guild_id)


async def to_check(runtime: Runtime, guild_id: int) -> list[int]:
    now = runtime.now()
    return await runtime.db.read(lambda db: followers.unchecked(db, guild_id, now, _BATCH))


async def record(runtime: Runtime, guild_id: int, user_id: int, *, left: bool) -> None:
    now = runtime.now()

    def store(db: Connection) -> None:
        followers.note_playing(db, guild_id, user_id, plays=not left)
        for puzzle in puzzles.open_to_all(db, guild_id, now) if left else ():
            if puzzle.original_id and (copy := results.get(db, puzzle.id, user_id)):
                results.remove(db, puzzle, copy)

    await runtime.db.write(store, only=user_id)
