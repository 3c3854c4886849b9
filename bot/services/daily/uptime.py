"""When the bot could take answers, and the days that are excused because it couldn't."""

from collections.abc import Set
from dataclasses import dataclass

from bot.runtime.runtime import Runtime
from bot.services.daily import clock
from bot.storage.connection import Connection
from bot.storage.tables import days, metadata

# Two missed beats: the host slept, the process hung or the clock jumped.
_LONGEST_SILENCE = 660


@dataclass(frozen=True)
class Beat:
    next_closing: float | None
    """When the next day closes, which is the moment that most needs a beat."""
    redated: list[int]
    """The servers whose days were found to be in the future, and put right."""


async def beat(runtime: Runtime, served: Set[int], in_reach: Set[int]) -> Beat:
    """Count the time since the last beat as downtime, except in the servers served throughout."""
    now = runtime.now()

    def record(db: Connection) -> Beat:
        since = float(metadata.recall(db, metadata.HEARTBEAT) or now)
        unbroken = served if now - since <= _LONGEST_SILENCE else frozenset()
        for guild_id, number in days.running_between(db, since, now):
            if guild_id not in unbroken:
                days.count_downtime(db, guild_id, number, since, now)
        metadata.remember(db, metadata.HEARTBEAT, str(now))
        redated = clock.recover(db, in_reach, now)
        return Beat(days.next_closing(db, now), redated)

    return await runtime.db.write(record)
