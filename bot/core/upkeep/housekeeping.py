"""What keeps a database small and private over years."""

import logging
from functools import partial
from typing import NamedTuple

from bot.core.days import revisions
from bot.core.lists import word_lists
from bot.core.play import seen_answers
from bot.core.runtime import Runtime
from bot.core.servers import guilds, used_limits
from bot.core.upkeep import expiry, trusted_time

log = logging.getLogger(__name__)

_HOUR, _DAY = 3600, 24 * 3600
KEPT_AFTER_REMOVAL = 30 * _DAY
_STALE_AFTER = 7 * _DAY


class Reading(NamedTuple):
    now: float
    doubt: float
    """The seconds by which the clock may be ahead."""

    @property
    def trusted(self) -> float:
        return self.now - self.doubt


async def read_clock(runtime: Runtime) -> Reading:
    now = runtime.now()
    return Reading(now, await runtime.db.write(lambda db: trusted_time.look(db, now)))


async def forget_expired(runtime: Runtime, now: float) -> None:
    await runtime.db.write(lambda db: used_limits.drop_expired(db, now))
    await runtime.db.write(lambda db: seen_answers.drop_expired(db, now))
    await runtime.db.empty_log()


async def purge_departed(runtime: Runtime, now: float) -> None:
    """Only a server's own process can know that it hasn't invited the bot back."""
    removed_before = now - KEPT_AFTER_REMOVAL
    departed = await runtime.db.read(lambda db: guilds.removed_ids(db, removed_before))
    for guild_id in filter(runtime.db.shards.holds, departed):
        purge = partial(expiry.purge_some, guild_id=guild_id, removed_before=removed_before)
        while await runtime.db.write(purge):
            pass
        if not await runtime.db.read(partial(guilds.find, guild_id=guild_id)):
            runtime.server_languages.pop(guild_id, None)
        log.info("Purged server %s", guild_id)


async def sweep(runtime: Runtime, doubt: float = 0) -> None:
    """A closed puzzle stays closed whatever the clock says next, so its boards needn't wait."""
    now = runtime.now()
    for puzzle_id in await runtime.db.read(lambda db: expiry.closed_with_boards(db, now - _HOUR)):
        while await runtime.db.write(partial(expiry.clear_some_boards, puzzle_id=puzzle_id)):
            pass
    await runtime.db.write(lambda db: expiry.swept(db, now - doubt - _STALE_AFTER))
    while await runtime.db.write(
        lambda db: expiry.unpin_some(db, now - _HOUR, runtime.lexicons.bundled_id())
    ):
        pass
    await runtime.db.write(revisions.release_deleted)
    await runtime.db.write(word_lists.drop_unused)
