"""Discord has flagged the bot as a spammer. It starts no DM until its operator says so."""

from bot.core.runtime import Runtime
from bot.db import metadata
from bot.db.connection import Connection

# Not shown: for the operator.
ADVICE = (
    "Discord has quarantined this bot for spam (error 20026), so it has stopped its daily DMs "
    "and its DMs to moderators. Appeal at https://dis.gd/app-quarantine, and once Discord has "
    "lifted it, run: doublets resume-dms"
)
_KEY = "dms_quarantined"


def is_on(db: Connection) -> bool:
    return bool(metadata.recall(db, _KEY))


def switch(db: Connection, *, on: bool) -> bool:
    """False if it was so already."""
    changes = is_on(db) != on
    if changes:
        metadata.remember(db, _KEY, "1" if on else "")
    return changes


async def holds(runtime: Runtime) -> bool:
    return await runtime.db.read(is_on)


async def begin(runtime: Runtime) -> bool:
    """False if it had begun already."""
    return await runtime.db.write(lambda db: switch(db, on=True))
