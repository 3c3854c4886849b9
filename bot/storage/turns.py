"""Turns at something that may be done only so often, such as making a request to Discord."""

import time
from bisect import insort
from typing import NamedTuple


class Limit(NamedTuple):
    """It has so many places, and a turn keeps one of them for so many seconds."""

    name: str
    places: int
    seconds: float
    gap: float = 0
    """The least time between two turns."""


class Pause(NamedTuple):
    seconds: float = 0
    ends_at: float = 0
    """By the clock of the process that asked for it."""


class Turn(NamedTuple):
    wait: float
    free_at: float
    """When its place is free again, by the clock of whoever gave it."""
    pause: Pause = Pause()
    """What is left of one that any process has asked for."""


class Turns:
    """For a process that has no others to share with."""

    def __init__(self, share: float = 1) -> None:
        self.share = share
        """The fraction of all the shards that this process has."""
        self._free_at: dict[str, list[float]] = {}
        self._last_at: dict[str, float] = {}

    async def take(self, limit: Limit) -> Turn:
        """Book the place that is free soonest. The caller does the waiting."""
        now, places = time.monotonic(), self._free_at.setdefault(limit.name, [0] * limit.places)
        begins = max(places.pop(0), self._last_at.get(limit.name, 0) + limit.gap, now)
        self._last_at[limit.name] = begins
        insort(places, begins + limit.seconds)
        return Turn(begins - now, begins + limit.seconds)

    async def extend(self, limit: Limit, turn: Turn, seconds: float) -> None:
        """For a turn that was used late. It does nothing if the place has been booked again."""
        places = self._free_at.get(limit.name, [])
        if turn.free_at in places:
            places.remove(turn.free_at)
            insort(places, turn.free_at + seconds)

    async def pause(self, limit: Limit, pause: Pause) -> None:
        """Other processes hear of it with their next turn."""
