"""When the bot could take answers, and the days that are excused because it couldn't."""

from collections.abc import Set
from dataclasses import dataclass

from bot.core.days import days, heartbeats
from bot.core.days.subjects import PostDaily
from bot.core.posting import clock
from bot.core.runtime import Runtime
from bot.core.servers import series
from bot.db.connection import Connection
from bot.db.shards import DIRECT_MESSAGES, Shards

# Two missed beats: the host slept, the process hung or the clock jumped.
LONGEST_SILENCE = 660


@dataclass(frozen=True)
class Beat:
    next_closing: float | None
    """When the next day closes, which is the moment that most needs a beat."""
    redated: list[int]
    """The series whose days were found to be in the future, and put right."""


async def beat(runtime: Runtime, served: Set[int], in_reach: Set[int]) -> Beat:
    """Count the time since the last beat as downtime, except in the servers served throughout."""
    now, shards = runtime.now(), runtime.db.shards
    total, ids = shards.share

    def record(db: Connection) -> Beat:
        last_total, beats = heartbeats.recall(db)
        if beats and last_total == total:
            own = {shard: beats[shard] for shard in ids}
            _count_downtime(db, total, own, now, _series_in(db, served))
            heartbeats.remember(db, total, ids, now)
        else:
            # No process can still be running with the old total, so every shard is down.
            _count_downtime(db, last_total, beats, now, frozenset())
            heartbeats.start_afresh(db, total, now)
        redated = clock.recover(db, _series_in(db, in_reach), now, runtime.shared_time)
        return Beat(days.next_closing(db, shards, now), redated)

    return await runtime.db.write(record)


def _count_downtime(
    db: Connection, total: int, beats: dict[int, float], now: float, served: Set[int]
) -> None:
    for since in set(beats.values()):
        shards = Shards(total, tuple(shard for shard in beats if beats[shard] == since))
        unbroken = served if now - since <= LONGEST_SILENCE else frozenset()
        for series_id, number in days.running_between(db, shards, since, now):
            if series_id not in unbroken:
                days.count_downtime(db, series_id, number, since, now)


def _series_in(db: Connection, reach: Set[int]) -> Set[int]:
    """Anyone can play a shared daily for as long as direct messages are in reach."""
    return {*reach, *series.all_shared(db)} if DIRECT_MESSAGES in reach else reach


def overdue(db: Connection, since: float, shards: Shards) -> int:
    """How many servers still lack a post that was due before then."""
    query = f"""SELECT count(*) FROM guilds WHERE removed_at IS NULL AND paused = 0
        AND {shards.holding("id")}
        AND (next_day_at < ?1 OR fault IS NOT NULL OR id IN (
            SELECT guild_id FROM deliveries JOIN days ON series_id = guild_id
            WHERE kind = ?2 AND posted = 0 AND opens_at < ?1))"""
    return int(db.execute(query, (since, PostDaily.kind)).fetchone()[0])
