"""The record of what must happen on Discord, and of what is going wrong."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.outbox import deliveries, faults, policy
from bot.core.outbox.deliveries import Delivery
from bot.core.outbox.policy import Trouble
from bot.core.outbox.subjects import Subject
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.core.servers.guilds import Guild
from bot.db.connection import Connection
from bot.i18n import Phrase


@dataclass(frozen=True)
class TellModerators(Subject, kind="notice"):
    at: int


@dataclass(frozen=True)
class Agenda:
    guild: Guild
    waiting: list[Delivery]

    def next_delivery(self, now: float, under_way: Iterable[Delivery] = ()) -> Delivery | None:
        return policy.next_delivery(self.waiting, under_way, now)

    def day_is_due(self, now: float) -> bool:
        """The last post must be settled first: whether it went out decides the next number."""
        unsettled = any(delivery.subject.essential for delivery in self.waiting)
        due_at = self.guild.next_day_at
        return due_at is not None and due_at <= now and not unsettled

    def next_due(self, now: float) -> float | None:
        times = (self.guild.next_day_at, *(delivery.due_at for delivery in self.waiting))
        return min((due_at for due_at in times if due_at and due_at > now), default=None)


async def agenda(runtime: Runtime, guild_id: int) -> Agenda:
    """Whatever has expired is dropped first."""
    now = runtime.now()

    def read(db: Connection) -> tuple[Guild, list[Delivery], list[Delivery]]:
        waiting = deliveries.waiting(db, guild_id)
        expired = [each for each in waiting if each.expires_at(db) <= now]
        return guilds.get(db, guild_id), waiting, expired

    guild, waiting, expired = await runtime.db.read(read)
    for delivery in expired:
        await settle(runtime, delivery)
    return Agenda(guild, [each for each in waiting if each not in expired])


async def due(runtime: Runtime) -> tuple[list[int], float | None]:
    """The servers with work to do now, and when the next work falls due."""
    now, shards = runtime.now(), runtime.db.shards
    return await runtime.db.read(
        lambda db: (deliveries.due_guilds(db, shards, now), deliveries.next_due(db, shards, now))
    )


async def retry_now(runtime: Runtime, guild_id: int | None = None) -> None:
    now, shards = runtime.now(), runtime.db.shards
    await runtime.db.write(
        lambda db: deliveries.retry_now(db, now, guild_id, shards), only=guild_id
    )


async def attempting(runtime: Runtime, delivery: Delivery, channel_id: int) -> None:
    now = runtime.now()
    await runtime.db.write(
        lambda db: deliveries.note_attempt(db, delivery, channel_id, now), only=delivery.guild_id
    )


async def settle(runtime: Runtime, delivery: Delivery) -> None:
    await runtime.db.write(lambda db: deliveries.remove(db, delivery), only=delivery.guild_id)


async def wait(runtime: Runtime, delivery: Delivery, seconds: float) -> None:
    """For as long as Discord has asked. That is no failure."""
    due_at = runtime.now() + seconds
    await runtime.db.write(
        lambda db: deliveries.put_off(db, delivery, due_at, failed=False), only=delivery.guild_id
    )


async def fail(runtime: Runtime, delivery: Delivery, trouble: Trouble, cause: Phrase) -> bool:
    """True if it will be tried again."""
    if not policy.is_worth_keeping(delivery, trouble):
        await settle(runtime, delivery)
        return False
    now = runtime.now()

    def back_off(db: Connection) -> None:
        due_at = now + policy.back_off(delivery, trouble)
        is_waiting = deliveries.put_off(db, delivery, due_at, failed=True)
        if is_waiting and delivery.subject.in_order:
            tell = policy.is_worth_telling(delivery, trouble)
            _record_fault(db, guilds.get(db, delivery.guild_id), cause, tell, now)

    await runtime.db.write(back_off)
    return True


async def postpone_day(runtime: Runtime, guild_id: int, cause: Phrase) -> None:
    now = runtime.now()

    def back_off(db: Connection) -> None:
        guild = guilds.get(db, guild_id)
        if guild.next_day_at is not None:
            guilds.schedule_next_day(db, guild_id, now + policy.LONGEST_RETRY)
            _record_fault(db, guild, cause, True, now)

    await runtime.db.write(back_off)


def _record_fault(db: Connection, guild: Guild, cause: Phrase, tell: bool, now: float) -> None:
    if tell and not guild.fault_told:
        deliveries.enqueue(db, guild.id, TellModerators(int(now)), now)
    guilds.record_fault(db, guild.id, faults.storable(cause), told=guild.fault_told or tell)
