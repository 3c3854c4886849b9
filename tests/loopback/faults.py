"""Making chosen requests fail.

A pattern is a glob on "METHOD /path". An effect is 429, any other status, an ApiError, DROP, HANG,
or None to run the hook alone. With `after`, the request takes effect first and only its reply is
spoiled. The hook takes no arguments, may be async, and ends before the effect begins.
"""

import asyncio
import contextlib
import inspect
import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

DROP, HANG = "drop", "hang"
CREATE_MESSAGE = "POST /channels/*/messages"
CALLBACK = "POST /interactions/*/callback"


@dataclass(eq=False)
class Fault:
    pattern: str
    effect: object = None
    after: bool = False
    hook: Callable | None = None
    when: Callable | None = None  # given the Call, to match on its body
    times: float = 1
    seconds: float | None = None  # a 429's retry_after, or how long a hang lasts
    is_global: bool = False  # whether a 429 holds up every route
    hits: int = 0
    _released: asyncio.Event = field(default_factory=asyncio.Event)

    def matches(self, call):
        return (
            self.hits < self.times
            and fnmatchcase(call.line, self.pattern)
            and (self.when is None or self.when(call))
        )

    def stop(self):
        """Match nothing more, and let hanging requests go on, even if their sender has died."""
        self.times = 0
        self._released.set()

    async def strike(self):
        if self.hook and inspect.isawaitable(pending := self.hook()):
            await pending
        if self.effect == HANG:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._released.wait(), self.seconds)


class Faults:
    def __init__(self, seed):
        self._random = random.Random(seed)
        self._rules = []
        self.hits = 0

    def once(self, pattern, effect=None, **options):
        """Spoil the next matching request, or the next `times` of them."""
        self._rules.append(Fault(pattern, effect, **options))
        return self._rules[-1]

    def randomly(self, pattern, effect=None, *, rate, **options):
        """Spoil this share of the matching requests that no earlier rule took."""
        return self.once(
            pattern, effect, times=math.inf, when=lambda _: self._random.random() < rate, **options
        )

    def clear(self):
        while self._rules:
            self._rules.pop().stop()

    def take(self, call):
        for fault in self._rules:
            if fault.matches(call):
                fault.hits += 1
                self.hits += 1
                return fault
        return None
