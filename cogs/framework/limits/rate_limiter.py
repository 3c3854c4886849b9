"""The limits that Discord puts on the whole bot. It sees every request and every response."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum
from fractions import Fraction
from http import HTTPStatus
from math import ceil

import aiohttp
import discord
from discord.http import Route

from bot.db import address_ban
from bot.db.location import Location
from bot.i18n import ENGLISH, Message
from cogs.framework.limits.pacer import Pacer

log = logging.getLogger(__name__)

# Discord bans an address at 10,000 in this long, and every process may be behind the same one.
MOST_INVALID, MOST_INVALID_IN_ALL, _INVALID_WINDOW = 2500, 7500, 600
_INVALID = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)
_WAIT_UNLESS_TOLD = 60


class _Stop(Enum):
    BANNED = Message("Discord is blocking my address for now.")
    BAD_TOKEN = Message(
        "Discord has stopped accepting my token. The bot's operator must replace it."
    )
    GLOBAL_LIMIT = Message("Discord has told me to wait before I send anything more.")
    TOO_MANY_REFUSED = Message(
        "Discord has refused many of my requests, so I'm waiting a few minutes."
    )


_impatient = ContextVar("impatient", default=False)


@contextmanager
def impatient() -> Iterator[None]:
    """For work that is retried anyway: a request raises RateLimited where it would have slept."""
    token = _impatient.set(True)
    try:
        yield
    finally:
        _impatient.reset(token)


class RateLimiter:
    def __init__(
        self, now: Callable[[], float], location: Location, per_second: int, share: Fraction
    ) -> None:
        """`per_second` is for all processes together, and `share` is this one's part."""
        self._now, self._location = now, location
        self._pacer = Pacer(float(per_second * share))
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._before)
        self.trace.on_request_end.append(self._after)
        self._ends: dict[_Stop, tuple[float, float]] = {}
        allowed = min(MOST_INVALID, ceil(MOST_INVALID_IN_ALL * share))
        self._invalid: deque[float] = deque(maxlen=allowed)

    @property
    def seconds_left(self) -> float:
        return max(map(self._left_of, self._ends), default=0)

    @property
    def cause(self) -> Message | None:
        """Why nothing is being sent, if that is so."""
        return next((stop.value for stop in self._ends if self._left_of(stop)), None)

    @property
    def banned(self) -> bool:
        """Whether even answers to commands and buttons are turned away."""
        return bool(self._left_of(_Stop.BANNED))

    async def recall_ban(self) -> None:
        """One that an earlier process on this host was told of."""
        ban = await asyncio.to_thread(address_ban.recall, self._location)
        if (seconds := min(ban.seconds, ban.ends_at - self._now())) > 0:
            self._apply(_Stop.BANNED, seconds)

    async def wait_out_ban(self) -> None:
        while left := self._left_of(_Stop.BANNED):
            await asyncio.sleep(min(left, 1))

    async def pace(self) -> None:
        """Wait until the rate limit allows one more request."""
        await self._pacer.wait_in_line()

    def _left_of(self, stop: _Stop) -> float:
        """By either clock: one stops while the host sleeps, and the other can be set back."""
        if stop not in self._ends:
            return 0
        steady, wall = self._ends[stop]
        return max(0, min(steady - time.monotonic(), wall - self._now()))

    def _apply(self, stop: _Stop, seconds: float) -> None:
        if not (left := self._left_of(stop)):
            log.warning("Sending nothing for %.0f s: %s", seconds, stop.value.render(ENGLISH))
        seconds = max(left, seconds)
        self._ends[stop] = (time.monotonic() + seconds, self._now() + seconds)

    async def _before(
        self, _: aiohttp.ClientSession, __: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if "Authorization" in request.headers:
            while wait := self.seconds_left or await self._take_slot():
                if _impatient.get():
                    raise discord.RateLimited(wait)
                await asyncio.sleep(wait)
        # An interaction's answer needs no token and can't wait, so it is tried while that is safe.
        elif self._left_of(_Stop.TOO_MANY_REFUSED) and self.banned and _is_for_the_api(request.url):
            raise discord.RateLimited(self.seconds_left)

    async def _take_slot(self) -> float:
        """Returns how long the request must wait after all, if a stop has begun meanwhile."""
        await self._pacer.before_request()
        return self.seconds_left

    async def _after(
        self, _: aiohttp.ClientSession, __: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        response = request.response
        if response.status not in _INVALID and "Authorization" in request.headers:
            # A request with a file is slower, and has no such header yet.
            self._pacer.after_response((request.method, request.headers.get("Content-Type")))
        if response.status not in _INVALID or not _is_for_the_api(response.url):
            return
        if response.status == HTTPStatus.UNAUTHORIZED and request.url.path.endswith("/users/@me"):
            return  # A login that fails ends the process, with a message of its own.
        self._count_invalid()
        await response.read()  # Frees the connection, should this raise.
        wait = 0.0
        if response.content_type != "application/json" or (
            response.status == HTTPStatus.TOO_MANY_REQUESTS and "Via" not in response.headers
        ):
            # Cloudflare answered, and Discord never saw the request.
            told = response.headers.get("Retry-After", "")
            await self._note_ban(wait := int(told) if told.isdecimal() else _WAIT_UNLESS_TOLD)
        elif response.status == HTTPStatus.UNAUTHORIZED and "Authorization" in request.headers:
            self._apply(_Stop.BAD_TOKEN, wait := _WAIT_UNLESS_TOLD)
        elif response.status == HTTPStatus.TOO_MANY_REQUESTS:
            limit = await response.json()
            wait = limit.get("retry_after", _WAIT_UNLESS_TOLD)
            if limit.get("global"):
                self._apply(_Stop.GLOBAL_LIMIT, wait)
        if wait and _impatient.get():
            raise discord.RateLimited(wait)

    async def _note_ban(self, seconds: float) -> None:
        is_news = seconds > self._left_of(_Stop.BANNED) + _WAIT_UNLESS_TOLD or not self.banned
        self._apply(_Stop.BANNED, seconds)
        if is_news:
            ban = address_ban.Ban(seconds, self._now() + seconds)
            await asyncio.to_thread(address_ban.remember, self._location, ban)

    def _count_invalid(self) -> None:
        now = time.monotonic()
        self._invalid.append(now)
        if len(self._invalid) == self._invalid.maxlen and self._invalid[0] + _INVALID_WINDOW > now:
            self._apply(_Stop.TOO_MANY_REFUSED, self._invalid[0] + _INVALID_WINDOW - now)


def _is_for_the_api(url: object) -> bool:
    """The gateway and attachments use the same session."""
    return str(url).startswith(Route.BASE)
