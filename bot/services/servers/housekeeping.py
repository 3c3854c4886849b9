"""What keeps a database small and private over years."""

import logging
from functools import partial

from bot.runtime.runtime import Runtime
from bot.storage.tables import guilds, housekeeping, revisions

log = logging.getLogger(__name__)

_HOUR, _DAY = 3600, 24 * 3600
KEPT_AFTER_REMOVAL = 30 * _DAY
_STALE_AFTER = 7 * _DAY


async def purge_departed(runtime: Runtime) -> None:
    """Only a server's own process can know that it hasn't invited the bot back."""
    removed_before = runtime.now() - KEPT_AFTER_REMOVAL
    departed = await runtime.db.read(lambda db: guilds.removed_ids(db, removed_before))
    for guild_id in filter(runtime.db.shards.holds, departed):
        purge = partial(housekeeping.purge_some, guild_id=guild_id, removed_before=removed_before)
        while await runtime.db.write(purge):
            pass
        if not await runtime.db.read(partial(guilds.find, guild_id=guild_id)):
            runtime.server_languages.pop(guild_id, None)
        log.info("Purged server %s", guild_id)


async def sweep(runtime: Runtime) -> None:
    now = runtime.now()
    for puzzle_id in await runtime.db.read(
        lambda db: housekeeping.closed_with_boards(db, now - _HOUR)
    ):
        while await runtime.db.write(partial(housekeeping.clear_some_boards, puzzle_id=puzzle_id)):
            pass
    await runtime.db.write(lambda db: housekeeping.drop_stale(db, now - _STALE_AFTER))
    while await runtime.db.write(
        lambda db: housekeeping.unpin_some(db, now - _HOUR, runtime.lexicons.bundled_id)
    ):
        pass
    await runtime.db.write(revisions.release_deleted)
    await runtime.db.write(runtime.lexicons.drop_unused)
