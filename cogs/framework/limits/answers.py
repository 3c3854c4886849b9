"""The answers in flight, so that a bot that is closing leaves nobody at "thinking…"."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.errors import Refusal
from bot.i18n import Message

# Together with the apologies, this must fit into the few seconds that a stop is allowed.
SECONDS_TO_FINISH = 2
_SECONDS_TO_APOLOGISE = 20


class Answers:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()
        self._timeouts: set[asyncio.Timeout] = set()
        self._deadline: float | None = None

    @property
    def under_way(self) -> int:
        return len(self._tasks)

    @asynccontextmanager
    async def until_closing(self, apology: Message) -> AsyncIterator[None]:
        """Raises `apology` if the bot closes first. Closing waits for the rest of the task."""
        if task := asyncio.current_task():
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._timeouts.add(timeout := asyncio.timeout_at(self._deadline))
        try:
            async with timeout:
                yield
        except TimeoutError:
            if timeout.expired():
                raise Refusal(apology) from None
            raise
        finally:
            self._timeouts.remove(timeout)

    async def finish(self) -> None:
        loop = asyncio.get_running_loop()
        if self._deadline is None:
            self._deadline = loop.time() + SECONDS_TO_FINISH
            for timeout in self._timeouts:
                timeout.reschedule(self._deadline)
        await asyncio.sleep(0)  # An event that has just come has a task that hasn't begun.
        while self._tasks and (left := self._deadline + _SECONDS_TO_APOLOGISE - loop.time()) > 0:
            await asyncio.wait(self._tasks, timeout=left)
