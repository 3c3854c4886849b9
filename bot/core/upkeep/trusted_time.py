"""How far the host's clock may be believed, by whatever deletes for good.

A clock that jumps looks just like a long stop, so either is doubted until a day has passed.
"""

import json

from bot.core.days import heartbeats
from bot.db import metadata
from bot.db.connection import Connection

_NAME = "clock"
_HOUR, _DAY = 3600, 24 * 3600
_LONGEST_STEP = _DAY + 2 * _HOUR
_DISCORD_EPOCH = 1_420_070_400


def look(db: Connection, now: float) -> float:
    """Call it every hour. Returns the seconds by which the clock may be ahead."""
    if stored := metadata.recall(db, _NAME):
        seen_at, leaps, fell = json.loads(stored)
    else:
        seen_at, leaps, fell = max(heartbeats.recall(db)[1].values(), default=now), [], False
    step = now - seen_at
    # Each leap is its length, and the time for which it is still to be doubted.
    if step > _LONGEST_STEP:
        leaps.append((step, _DAY))
        if fell:
            # Servers that left meanwhile seem to have left long ago.
            db.execute("UPDATE guilds SET removed_at = ? WHERE removed_at IS NOT NULL", (now,))
        fell = False
    elif step >= 0:
        leaps = [(length, left - step) for length, left in leaps if left > step]
    else:
        rest = sum(length for length, _ in leaps) + step
        leaps, fell = [(rest, _DAY)] * (rest > _LONGEST_STEP), fell or rest < -_LONGEST_STEP
        if step < -_LONGEST_STEP:
            _bring_back(db, now)
    metadata.remember(db, _NAME, json.dumps((now, leaps, fell)))
    return max(float(sum(length for length, _ in leaps)), _lead_over_discord(db, now))


def _bring_back(db: Connection, now: float) -> None:
    """What a clock that was ahead has dated would otherwise wait for that date."""
    db.execute("UPDATE guilds SET removed_at = ?1 WHERE removed_at > ?1", (now,))
    if float(metadata.recall(db, metadata.RESTORED_AT) or 0) > now:
        metadata.remember(db, metadata.RESTORED_AT, str(now))


def _lead_over_discord(db: Connection, now: float) -> float:
    """A message's id holds Discord's time, and no day is posted before it has opened."""
    query = """SELECT opens_at, message_id FROM days WHERE closes_at > ? AND opens_at <= ?
        AND message_id IS NOT NULL ORDER BY message_id DESC LIMIT 1"""
    for opens_at, message_id in db.execute(query, (now - _DAY, now)).fetchall():
        if (lead := opens_at - (message_id >> 22) / 1000 - _DISCORD_EPOCH) > _LONGEST_STEP:
            return float(lead)
    return 0
