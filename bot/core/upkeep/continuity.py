"""Opening the right database, and keeping the ledger by which it is known next time."""

import asyncio
import logging
from pathlib import Path

from bot.core.outbox import deliveries
from bot.core.runtime import Runtime
from bot.core.servers import opt_outs
from bot.db import metadata
from bot.db.connection import Connection
from bot.db.recovery import identity, restored
from bot.db.recovery.identity import Version
from bot.db.recovery.ledger import Ledger
from bot.db.sqlite import admission

log = logging.getLogger(__name__)


def connect() -> None:
    identity.catching_up.add(opt_outs.catch_up)
    identity.first_known.add(opt_outs.note_hidden_members)
    restored.happened.add(_after_restore)


def _after_restore(db: Connection, now: float) -> None:
    # Whoever played the open days after the backup must not lose a streak for it.
    db.execute("UPDATE days SET excused = 1 WHERE wrapped_up = 0")
    deliveries.presume_all_attempted(db)


async def open_database(runtime: Runtime, ledger: Ledger) -> None:
    """Refuses a stranger, and brings a stale copy up to date with the ledger."""
    if isinstance(location := runtime.db.location, Path):
        await asyncio.to_thread(admission.admit, ledger, runtime.now())
        await runtime.open()
    else:
        from bot.db.postgres.admission import admit

        await runtime.open()
        now = runtime.now()
        await runtime.db.write(lambda db: admit(db, ledger, now))
    log.info("Using the database %s", location)


async def note_progress(runtime: Runtime, ledger: Ledger) -> None:
    """So that a copy made before now is known for one, should it be put back."""

    def advance(db: Connection) -> Version:
        metadata.advance(db)
        return identity.current(db)

    await asyncio.to_thread(ledger.update, await runtime.db.write(advance))
