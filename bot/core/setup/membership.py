"""The bot joining and leaving servers."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from datetime import time

from bot.core.outbox import deliveries
from bot.core.outbox.subjects import DAY, Subject
from bot.core.posting.opening import next_day_at
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.db.connection import Connection


@dataclass(frozen=True)
class Welcome(Subject, kind="welcome"):
    urgent = True
    lifetime = DAY


async def joined(runtime: Runtime, guild_id: int) -> None:
    now = runtime.now()

    def welcome(db: Connection) -> None:
        if guilds.ensure(db, guild_id).channel_id is None:
            deliveries.enqueue(db, guild_id, Welcome(), now)
        _return_to(db, guild_id, now, runtime.shared_time)

    await runtime.db.write(welcome)


async def removed(runtime: Runtime, guild_id: int) -> None:
    now = runtime.now()
    await runtime.db.write(lambda db: guilds.mark_removed(db, guild_id, now))


async def reconcile(
    runtime: Runtime, present: Set[int], is_known: Callable[[int], bool] = lambda _: True
) -> None:
    """Catch up with what happened while offline. A server in an outage is still present.

    A server that Discord has not yet reported on, either way, is not known and is left as it is.
    """
    now = runtime.now()

    def compare(db: Connection) -> None:
        gone = set(guilds.removed_ids(db, before=float("inf")))
        for guild_id in filter(is_known, guilds.all_ids(db)):
            if guild_id in present and guild_id in gone:
                _return_to(db, guild_id, now, runtime.shared_time)
            elif guild_id not in present and guild_id not in gone:
                guilds.mark_removed(db, guild_id, now)

    await runtime.db.write(compare)


def _return_to(db: Connection, guild_id: int, now: float, shared_time: time) -> None:
    guild = guilds.get(db, guild_id)
    guilds.mark_returned(db, guild_id, next_day_at(db, guild, now, shared_time))
