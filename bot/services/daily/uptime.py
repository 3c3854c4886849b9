"""When the bot could take answers, and the days that are excused because it couldn't."""

from collections.abc import Set
from dataclasses import dataclass

from bot.runtime.runtime import Runtime
from bot.services.daily import clock
from bot.storage.connection import Connection
from bot.storage.tables import days, metadata, series

# Two missed beats: the host slept, the process hung or the clock jumped.
_LONGEST_SILENCE = 660
DIRECT_MESSAGES = 0
"""Among the ids of servers in reach, it stands for every shared series."""


@dataclass(frozen=True)
class Beat:
    next_closing: float | None
    """When the next day closes, which is the moment that most needs a beat."""
    redated: list[int]
    """The series whose days were found to be in the future, and put right."""


async def beat(runtime: Runtime, served: Set[int], in_reach: Set[int]) -> Beat:
    """Count the time since the last beat as downtime, except in the servers served throughout."""
    now = runtime.now()

    def record(db: Connection) -> Beat:
        since = float(metadata.recall(db, metadata.HEARTBEAT) or now)
        unbroken = _series_in(db, served) if now - since <= _LONGEST_SILENCE else frozenset()
        for series_id, number in days.running_between(db, since, now):
            if series_id not in unbroken:
                days.count_downtime(db, series_id, number, since, now)
        metadata.remember(db, metadata.HEARTBEAT, str(now))
        redated = clock.recover(db, _series_in(db, in_reach), now, runtime.shared_time)
        return Beat(days.next_closing(db, now), redated)

    return await runtime.db.write(record)


def _series_in(db: Connection, reach: Set[int]) -> Set[int]:
    return {*reach, *series.all_shared(db)} if DIRECT_MESSAGES in reach else reach
