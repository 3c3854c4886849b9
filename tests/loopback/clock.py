"""The wall clock that the stand-in and the bot process share."""

import itertools
import mmap
import time
from datetime import UTC, datetime, timedelta

DISCORD_EPOCH_MS = 1_420_070_400_000


class Clock:
    """Real time plus an offset, kept in a mapped file so that the bot sees a move at once."""

    def __init__(self, path):
        self.path = path
        path.write_bytes(bytes(8))
        with path.open("r+b") as file:
            self._offset = memoryview(mmap.mmap(file.fileno(), 8)).cast("d")
        self._serials = itertools.count()
        self._taps = {}

    def time(self):
        return time.time() + self._offset[0]

    def now(self):
        return datetime.fromtimestamp(self.time(), UTC)

    def set(self, moment):
        self._offset[0] = moment.timestamp() - time.time()

    def advance(self, **duration):
        self._offset[0] += timedelta(**duration).total_seconds()

    def snowflake(self):
        milliseconds = int(self.time() * 1000) - DISCORD_EPOCH_MS
        return milliseconds << 22 | next(self._serials) % (1 << 22)

    def tap(self, user_id):
        """The id of a tap. Nobody means two within half a second, however fast a test is."""
        self._taps[user_id] = max(self.snowflake(), self._taps.get(user_id, 0) + (500 << 22))
        return self._taps[user_id]
