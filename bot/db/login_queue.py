"""The queue for logging in to Discord, which processes share through the database."""

import json
import time
from contextlib import suppress

from bot.db import metadata
from bot.db.connection import Connection
from bot.db.database import Database
from bot.db.errors import PostgresError
from bot.db.table import column


class LoginQueue:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._free_at: dict[int, float] = {}

    async def book(self, bucket: int, seconds: float) -> float:
        """Reserve the bucket's next free `seconds`. Returns how long it is until they begin."""
        wait = 0.0
        if self._db.shards.fraction < 1:
            with suppress(PostgresError):  # This process's own logins are still kept apart.
                wait = await self._db.write(lambda db: _book(db, bucket, seconds))
        now = time.monotonic()
        wait = max(wait, self._free_at.get(bucket, 0) - now)
        self._free_at[bucket] = now + wait + seconds
        return wait


def _book(db: Connection, bucket: int, seconds: float) -> float:
    """By PostgreSQL's clock, as the hosts' may differ."""
    # Not shown: a name in the database.
    name = f"logins {bucket}"
    [now] = column(db, "SELECT date_part('epoch', clock_timestamp())")
    booked_at, free_at = json.loads(metadata.recall(db, name) or "[0, 0]")
    # A booking made in the future means that the clock has been set back.
    wait: float = 0 if booked_at > now + 1 else max(free_at - now, 0)
    metadata.remember(db, name, json.dumps([now, now + wait + seconds]))
    return wait
