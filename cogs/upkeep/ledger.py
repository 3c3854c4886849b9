"""Writing the ledger whenever something happens that a restore must not undo or repeat."""

import asyncio
import logging
from contextlib import suppress

from bot.core.outbox.deliveries import WorkQueued
from bot.core.servers.opt_outs import OptOutsChanged
from bot.core.upkeep import continuity
from bot.db.errors import DatabaseError
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog

log = logging.getLogger(__name__)

_LONGEST_WAIT_AT_A_STOP = 2


class LedgerKeeper(BaseCog):
    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        self._due = self._stopped = False
        self._writing: asyncio.Task[None] | None = None

    async def cog_load(self) -> None:
        self.runtime.db.listen(OptOutsChanged, lambda _: self._write_soon())
        self.runtime.db.listen(WorkQueued, self._on_work)

    async def cog_unload(self) -> None:
        writing, self._stopped = self._write_soon(), True
        with suppress(TimeoutError):
            await asyncio.wait_for(writing, _LONGEST_WAIT_AT_A_STOP)

    def _on_work(self, work: WorkQueued) -> None:
        if work.subject.essential:
            self._write_soon()

    def _write_soon(self) -> asyncio.Task[None]:
        """One write serves all that came during the last."""
        self._due = True
        if not self._writing or (self._writing.done() and not self._stopped):
            self._writing = asyncio.create_task(self._write())
        return self._writing

    async def _write(self) -> None:
        while self._due:
            self._due = False
            try:
                await continuity.note_progress(self.runtime, self.bot.settings.ledger)
            except DatabaseError as error:
                log.warning("Couldn't bring the ledger up to date: %s", error)
