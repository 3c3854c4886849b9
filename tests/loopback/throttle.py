"""Discord's rate limits. All but the one a second run on the movable clock."""

import time
import zlib
from collections import deque
from dataclasses import dataclass
from datetime import timedelta

from .errors import OLD_EDITS, RateLimit

# Bucket: (requests, seconds). Discord publishes no figures; bots commonly meet these.
ROUTE_LIMITS = {
    "create_message": (5, 5),
    "edit_message": (5, 5),
    "delete_message": (5, 1),
    "get_history": (5, 5),
    "change_role": (10, 10),
    "sync_commands": (2, 60),
    "webhook": (5, 2),
}
_OTHER_ROUTES = (5, 1)
_SHARED_BUCKETS = {
    **dict.fromkeys(("add_role", "remove_role"), "change_role"),
    **dict.fromkeys(("follow_up", "get_answer", "edit_answer", "delete_answer"), "webhook"),
}
_UNLIMITED = ("respond", "download")
_MAJOR_PARAMETERS = ("channel", "guild", "token")


@dataclass
class Window:
    """A bucket's count for one channel, server or interaction."""

    bucket: str
    limit: int
    opens: float
    closes: float
    used: int = 0

    def headers(self, now):
        return {
            "X-RateLimit-Bucket": f"{zlib.crc32(self.bucket.encode()):08x}",
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(self.limit - self.used),
            "X-RateLimit-Reset": f"{self.closes:.3f}",
            "X-RateLimit-Reset-After": f"{max(self.closes - now, 0) + 0.001:.3f}",
        }

    def take(self, now):
        if self.used == self.limit:
            raise RateLimit(self.closes - now)
        self.used += 1


class Throttle:
    def __init__(self, clock, a_second, route_limits):
        self._clock = clock
        self.a_second, self.route_limits = a_second, route_limits
        self._last_second = deque()
        self._windows = {}
        self._ends = {}

    def ban(self, seconds):
        """Cloudflare turns away every request, answers to interactions included."""
        self._ends["ban"] = self._clock.time() + seconds

    def hold_all(self, seconds):
        """A global wait, for every request that carries the bot's token."""
        self._ends["global"] = self._clock.time() + seconds

    def hold_old_edits(self, channel, seconds):
        """Edits of this channel's messages that are over an hour old get 30046."""
        self._ends[channel] = self._clock.time() + seconds

    def check_ban(self):
        if wait := self._left("ban"):
            raise RateLimit(wait, scope=None)

    def check_global(self):
        if wait := self._left("global") or self._admit():
            raise RateLimit(wait, scope="global")

    def check_edit(self, message):
        is_old = self._clock.now() - message.created_at > timedelta(hours=1)
        if is_old and (wait := self._left(message.channel)):
            raise RateLimit(wait, code=OLD_EDITS)

    def window(self, route, parameters):
        """None where no limit applies."""
        if self.route_limits is None or route in _UNLIMITED:
            return None
        bucket, now = _SHARED_BUCKETS.get(route, route), self._clock.time()
        key = bucket, *map(parameters.get, _MAJOR_PARAMETERS)
        window = self._windows.get(key)
        if not (window and window.opens <= now < window.closes):
            limit, seconds = self.route_limits.get(bucket, _OTHER_ROUTES)
            window = self._windows[key] = Window(bucket, limit, now, now + seconds)
        return window

    def _left(self, hold):
        return max(self._ends.get(hold, 0) - self._clock.time(), 0)

    def _admit(self):
        """Count a request against any one real second, or return how long it must wait."""
        if not self.a_second:
            return 0
        now, recent = time.monotonic(), self._last_second
        while recent and recent[0] + 1 <= now:
            recent.popleft()
        if len(recent) >= self.a_second:
            return recent[0] + 1 - now
        recent.append(now)
        return 0
