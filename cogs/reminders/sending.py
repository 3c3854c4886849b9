"""Sends the daily DMs that are due, a few at a time, while no server is waiting for anything."""

import asyncio
import logging

from bot.core.outbox import quarantine
from bot.db.events import Reconnected, ServerEvent
from bot.db.shards import DIRECT_MESSAGES
from bot.features.reminders import daily_dms
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog
from cogs.reminders import dms

log = logging.getLogger(__name__)

# A fifth of Discord's 50 requests a second.
_AT_ONCE, SECONDS_BETWEEN = 10, 1
# Servers have this long to themselves once DMs fall due.
HEAD_START = 30
WAIT_FOR_SERVERS = 3
RETRY_AFTER_A_FAILURE = 60
_LOOK_AGAIN_IN_QUARANTINE = 300
# Bounds the harm of a clock that jumps.
LONGEST_SLEEP = 1800


class DailyDms(BaseCog):
    """It has a timer or a round under way, never both. It has neither if nobody wants a DM."""

    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        self._timer: asyncio.TimerHandle | None = None
        self._round: asyncio.Task[None] | None = None
        self._woken = self._sending = self._stopped = False

    async def cog_load(self) -> None:
        self.runtime.db.listen(ServerEvent, self._on_event)
        self.runtime.db.listen(Reconnected, lambda _: self._wake())

    async def cog_unload(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        if self._round:
            self._round.cancel()
            await asyncio.wait([self._round])

    @BaseCog.listener()
    async def on_membership_known(self) -> None:
        self._wake()

    def _on_event(self, event: ServerEvent) -> None:
        if event.guild_id == DIRECT_MESSAGES:
            self._wake()

    def _wake(self) -> None:
        if self._stopped or not self.runtime.db.shards.lead:
            return
        self._woken = True
        if not self._timer and not self._round:
            self._begin_round()

    def _sleep(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._begin_round)

    def _begin_round(self) -> None:
        self._timer, self._woken = None, False
        self._round = asyncio.create_task(self._run_round())

    async def _run_round(self) -> None:
        try:
            wait = await self._send_some()
        except Exception:
            log.exception("Failed to send the daily DMs")
            wait = RETRY_AFTER_A_FAILURE
        self._round = None
        if wait is not None or self._woken:
            self._sleep(wait or 0)

    async def _send_some(self) -> float | None:
        """Returns the seconds until the next round, or None if nobody wants a DM."""
        runtime = self.runtime
        was_sending, self._sending = self._sending, False
        if (due_at := await daily_dms.next_due(runtime)) is None:
            return None
        if (wait := due_at - runtime.now()) > 0:
            return min(wait, LONGEST_SLEEP)
        if await quarantine.holds(runtime):
            return _LOOK_AGAIN_IN_QUARANTINE
        self._sending = True
        if not was_sending:
            # If the clock has jumped, the scheduler may be asleep with posts due.
            self.bot.dispatch("posts_may_be_due")
            return HEAD_START
        if self.bot.rate_limiter.seconds_left or self.bot.scheduler.is_busy:
            return max(self.bot.rate_limiter.seconds_left, WAIT_FOR_SERVERS)
        rest = await dms.deliver(self.bot, await daily_dms.take_due(runtime, _AT_ONCE))
        return SECONDS_BETWEEN + rest
