"""Every hour: the daily backup, and deleting what has had its time."""

import asyncio
import logging
from pathlib import Path

from bot.core.upkeep import continuity, housekeeping
from bot.core.upkeep.housekeeping import Reading
from bot.db.errors import DatabaseError
from bot.db.recovery.ledger import Ledger
from bot.db.sqlite import backups
from bot.errors import OperatorError
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog

log = logging.getLogger(__name__)

SECONDS_BETWEEN_ROUNDS = 3600


class Housekeeping(BaseCog):
    """Timed by the event loop. discord.py's loop would sleep for a month if the clock went back."""

    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        self._timer: asyncio.TimerHandle | None = None
        self._round: asyncio.Task[None] | None = None
        self._doubted = False

    async def cog_load(self) -> None:
        await housekeeping.read_clock(self.runtime)  # While the heartbeat still shows the stop.

    async def cog_unload(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._round:
            self._round.cancel()

    @BaseCog.listener()
    async def on_membership_known(self) -> None:
        """Not before: a server that invited the bot back while it was down must not be purged."""
        if not self._round:
            self._begin_round()

    def _begin_round(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(
            SECONDS_BETWEEN_ROUNDS, self._begin_round
        )
        if not self._round or self._round.done():
            self._round = asyncio.create_task(self.keep_house())

    async def keep_house(self) -> None:
        try:
            clock = await housekeeping.read_clock(self.runtime)
            await continuity.note_progress(self.runtime, self.bot.settings.ledger)
        except DatabaseError as error:
            log.warning("Put off housekeeping for an hour: %s", error)
            return
        if clock.doubt and not self._doubted:
            log.warning(
                "The clock has moved on by %.1f days, in a jump or while the bot was stopped. "
                "Nothing is deleted for that until it has run for a day and agrees with Discord's",
                clock.doubt / 86400,
            )
        self._doubted = bool(clock.doubt)
        # PostgreSQL is backed up by its own tools.
        on_file = not self.bot.settings.database_url
        copying = (self._back_up, self._expire_copies) if on_file else (self._expire_leftovers,)
        bot_wide = (self._sweep, self._forget, *copying) if self.runtime.db.shards.lead else ()
        for step in (self._purge, *bot_wide):
            try:
                await step(clock)
            except OperatorError as error:
                log.error("Housekeeping failed: %s", error)
            except Exception:
                log.exception("Housekeeping failed")

    async def _purge(self, clock: Reading) -> None:
        await housekeeping.purge_departed(self.runtime, clock.trusted)

    async def _sweep(self, clock: Reading) -> None:
        await housekeeping.sweep(self.runtime, clock.doubt)

    async def _forget(self, clock: Reading) -> None:
        await housekeeping.forget_expired(self.runtime, clock.trusted)

    async def _back_up(self, clock: Reading) -> None:
        if not self.bot.settings.backups_kept:
            return
        if made := await asyncio.to_thread(backups.rotate, *self._plan(clock)):
            log.info("Backed up to %s", made)

    async def _expire_copies(self, clock: Reading) -> None:
        await asyncio.to_thread(backups.expire, *self._plan(clock))

    async def _expire_leftovers(self, clock: Reading) -> None:
        """The backups of a file that was transferred hold what has been erased since."""
        database, folder = self.bot.settings.database, self.bot.settings.backup_folder
        last = await asyncio.to_thread(Ledger(database, folder).read)
        if last and last.identity.transferred_to:
            await asyncio.to_thread(backups.expire, database, folder, 0, *clock)

    def _plan(self, clock: Reading) -> tuple[Path, Path, int, float, float]:
        settings = self.bot.settings
        return settings.database, settings.backup_folder, settings.backups_kept, *clock
