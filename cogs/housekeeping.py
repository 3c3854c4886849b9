"""Hourly chores: the daily backup, and deleting what has had its time."""

import asyncio
import logging

from discord.ext import tasks

from bot.errors import Refusal
from bot.services import housekeeping
from bot.storage import backups
from cogs.base import Topic

log = logging.getLogger(__name__)


class Housekeeping(Topic):
    async def cog_unload(self) -> None:
        self.chores.cancel()

    @Topic.listener()
    async def on_membership_known(self) -> None:
        """Not before: a server that invited the bot back while it was down must not be purged."""
        if not self.chores.is_running():
            self.chores.start()

    @tasks.loop(hours=1)
    async def chores(self) -> None:
        for chore in (self._sweep, self._back_up):
            try:
                await chore()
            except Refusal as refusal:
                log.error("Housekeeping failed: %s", refusal)
            except Exception:
                log.exception("Housekeeping failed")

    async def _sweep(self) -> None:
        await housekeeping.sweep(self.core)

    async def _back_up(self) -> None:
        settings = self.bot.settings
        if not settings.backups_kept:
            return
        plan = (settings.database, settings.backup_folder, settings.backups_kept, self.core.now())
        if made := await asyncio.to_thread(backups.rotate, *plan):
            log.info("Backed up to %s", made)
