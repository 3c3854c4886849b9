"""For each shard, the instant up to which its downtime has been counted.

A process that has every shard keeps one for them all, as shard 0 of 1.
"""

from collections.abc import Iterable

from bot.db import metadata
from bot.db.connection import Connection
from bot.db.shards import Shards

_NAME = "heartbeat"
_ROWS = f"metadata WHERE name LIKE '{_NAME}%'"


def recall(db: Connection) -> tuple[int, dict[int, float]]:
    """The number of shards at the last beat, and each one's instant."""
    total, beats = "1", {}
    for name, instant in db.execute(f"SELECT name, value FROM {_ROWS}"):
        shard, total = (name.removeprefix(_NAME) or "0/1").split("/")
        beats[int(shard)] = float(instant)
    return int(total), beats


def of_series(db: Connection, series_id: int) -> float | None:
    total, beats = recall(db)
    return beats.get(Shards(total).shard_of(series_id))


def remember(db: Connection, total: int, ids: Iterable[int], now: float) -> None:
    for shard in ids:
        metadata.remember(db, _NAME if total == 1 else f"{_NAME} {shard}/{total}", str(now))


def start_afresh(db: Connection, total: int, now: float) -> None:
    db.execute(f"DELETE FROM {_ROWS}")
    remember(db, total, range(total), now)
