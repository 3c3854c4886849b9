"""Keeps all processes together under Discord's 50 requests in any one second."""

import asyncio
import time
from collections import defaultdict, deque
from contextvars import ContextVar
from dataclasses import dataclass

from bot.storage.turns import Limit, Pause, Turn, Turns

# The spare place is for a process that is starting, and the spare time for slight lateness.
# The gap spreads requests over the second, so that no place is booked long before it is free.
REQUESTS = Limit("requests", 49, 1.02, gap=1 / 60)
_SLIGHT = 0.005
# Any later, and there might not be time to extend the turn before its place is booked again.
_STALE_AFTER = 0.5
# Few, so that no process books far ahead of the others.
_BOOKED_AT_ONCE = 4
_TRIPS_REMEMBERED = 40


@dataclass
class _Ticket:
    turn: Turn
    due_at: float
    sent_at: float | None = None


_ticket: ContextVar[_Ticket | None] = ContextVar("ticket", default=None)


class Pacer:
    """Discord counts a request when it arrives, so one that may have been late keeps its place."""

    def __init__(self, turns: Turns) -> None:
        self._turns = turns
        self._line = asyncio.Semaphore(_BOOKED_AT_ONCE)
        self._trips: defaultdict[object, deque[float]] = defaultdict(
            lambda: deque(maxlen=_TRIPS_REMEMBERED)
        )

    async def wait_in_line(self) -> None:
        """For background work. The turn is for this task's next request."""
        async with self._line:
            await self._take()

    async def before_request(self) -> Pause:
        """A request with no turn, such as a reply in chat, goes ahead of the line."""
        ticket = _ticket.get()
        if not ticket or ticket.sent_at or time.monotonic() > ticket.due_at + _STALE_AFTER:
            ticket = await self._take()
        ticket.sent_at = now = time.monotonic()
        pause, waited = ticket.turn.pause, now - ticket.due_at + ticket.turn.wait
        return pause._replace(seconds=pause.seconds - waited)

    async def after_response(self, kind: object) -> None:
        """Whatever it took beyond a quick trip of its kind may have been spent on the way there."""
        ticket, now, trips = _ticket.get(), time.monotonic(), self._trips[kind]
        if ticket and ticket.sent_at:
            quick = sorted(trips)[len(trips) // 4] if trips else 0
            trips.append(now - ticket.sent_at)
            if (late := now - ticket.due_at - quick) > _SLIGHT:
                await self._turns.extend(REQUESTS, ticket.turn, late)

    async def pause_others(self, pause: Pause) -> None:
        await self._turns.pause(REQUESTS, pause)

    async def _take(self) -> _Ticket:
        asked_at = time.monotonic()
        turn = await self._turns.take(REQUESTS)
        await asyncio.sleep(turn.wait)
        _ticket.set(ticket := _Ticket(turn, asked_at + turn.wait))
        return ticket
