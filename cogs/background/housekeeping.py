"""Every hour: the daily backup, and deleting what has had its time."""

import asyncio
import logging
from pathlib import Path

from discord.ext import tasks

from bot.errors import OperatorError
from bot.services.servers import housekeeping, privacy
from bot.storage.sqlite import backups
from cogs.framework.base import BaseCog

log = logging.getLogger(__name__)


class Housekeeping(BaseCog):
    async def cog_unload(self) -> None:
        self.keep_house.cancel()

    @BaseCog.listener()
    async def on_membership_known(self) -> None:
        """Not before: a server that invited the bot back while it was down must not be purged."""
        if not self.keep_house.is_running():
            self.keep_house.start()

    @tasks.loop(hours=1)
    async def keep_house(self) -> None:
        # PostgreSQL is backed up by its own tools.
        copying = () if self.bot.settings.database_url else (self._back_up, self._expire_copies)
        bot_wide = (self._sweep, self._forget, *copying) if self.runtime.db.shards.lead else ()
        for step in (self._purge, *bot_wide):
            try:
                await step()
            except OperatorError as error:
                log.error("Housekeeping failed: %s", error)
            except Exception:
                log.exception("Housekeeping failed")

    async def _purge(self) -> None:
        await housekeeping.purge_departed(self.runtime)

    async def _sweep(self) -> None:
        await housekeeping.sweep(self.runtime)

    async def _forget(self) -> None:
        await privacy.forget_expired(self.runtime)

    async def _back_up(self) -> None:
        if not self.bot.settings.backups_kept:
            return
        if made := await asyncio.to_thread(backups.rotate, *self._plan()):
            log.info("Backed up to %s", made)

    async def _expire_copies(self) -> None:
        await asyncio.to_thread(backups.expire, *self._plan())

    def _plan(self) -> tuple[Path, Path, int, float]:
        settings = self.bot.settings
        return settings.database, settings.backup_folder, settings.backups_kept, self.runtime.now()
