"""Keeps this process within its share of Discord's global rate limit."""

import asyncio
import time
from collections import defaultdict, deque
from contextvars import ContextVar
from dataclasses import dataclass

# A second, with some to spare for requests that arrive slightly late.
_WINDOW = 1.06
# Requests are spread over most of the window, as a burst would hold up players' answers.
_SPREAD, _LONGEST_BURST = 0.8, 3
_STALE_AFTER = 0.5
_ROUND_TRIPS_KEPT = 40


@dataclass
class _Slot:
    used_at: float
    """When its request is thought to reach Discord."""
    sent_at: float | None = None


_slot: ContextVar[_Slot | None] = ContextVar("slot", default=None)


class Pacer:
    """A sliding window. Discord counts a request when it arrives, so a slow one stays in longer."""

    def __init__(self, per_second: float) -> None:
        # Rounded down, so that processes that start posting together stay within the total.
        self._capacity = max(int(per_second), 1)
        self._window = _WINDOW / min(per_second, 1)
        self._gap = _SPREAD * _WINDOW / per_second
        self._slots: list[_Slot] = []
        self._next_at = 0.0
        self._background, self._taking = asyncio.Lock(), asyncio.Lock()
        self._round_trips: defaultdict[object, deque[float]] = defaultdict(
            lambda: deque(maxlen=_ROUND_TRIPS_KEPT)
        )

    async def wait_in_line(self) -> None:
        """For background work. It reserves a slot for this task's next request."""
        async with self._background:
            await self._take()

    async def before_request(self) -> None:
        """A request with no slot, such as a reply in chat, goes ahead of background work."""
        slot = _slot.get()
        if not slot or slot.sent_at or time.monotonic() > slot.used_at + _STALE_AFTER:
            slot = await self._take()
        slot.used_at = slot.sent_at = time.monotonic()

    def after_response(self, kind: object) -> None:
        """A request that took longer than usual is taken to have reached Discord that late."""
        slot, now, trips = _slot.get(), time.monotonic(), self._round_trips[kind]
        if slot and slot.sent_at:
            fast = sorted(trips)[len(trips) // 4] if trips else 0
            trips.append(now - slot.sent_at)
            slot.used_at = max(slot.used_at, now - fast)

    async def _take(self) -> _Slot:
        async with self._taking:
            await asyncio.sleep(self._next_at - time.monotonic())
            while wait := self._seconds_to_a_free_slot():
                await asyncio.sleep(wait)
            now = time.monotonic()
            self._next_at = max(self._next_at, now - _LONGEST_BURST * self._gap) + self._gap
            self._slots.append(slot := _Slot(now))
        _slot.set(slot)
        return slot

    def _seconds_to_a_free_slot(self) -> float:
        now = time.monotonic()
        self._slots = [slot for slot in self._slots if slot.used_at + self._window > now]
        if len(self._slots) < self._capacity:
            return 0
        return min(slot.used_at for slot in self._slots) + self._window - now
