"""Noticing that PostgreSQL has gone back, even to a snapshot, which leaves no sign inside it."""

import logging

from bot.db import metadata
from bot.db.connection import Connection
from bot.db.postgres import schema
from bot.db.recovery import identity, restored
from bot.db.recovery.ledger import Ledger

log = logging.getLogger(__name__)


def admit(db: Connection, ledger: Ledger, now: float) -> None:
    """This host's ledger may lack what was asked of another, so there is always a gap."""
    versions = ledger.versions()
    own = identity.current(db)
    # A dump counts even if this ledger isn't ahead of it, or another host's would find it again.
    from_dump = metadata.take(db, metadata.FROM_DUMP)
    stale = from_dump or own.is_stale(versions)
    if stale or not own.identity.id or own.identity.transferred_to:
        identity.carry_on(db, own, versions, now, gap=stale)
    if stale:
        log.warning("The database %s", restored.notice())
    if stale and not from_dump:
        schema.note_restore(db, now)
