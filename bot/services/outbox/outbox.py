"""The record of what must happen on Discord, and of what is going wrong."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.runtime.runtime import Runtime
from bot.storage.database import Connection
from bot.storage.tables import boards, deliveries, guilds
from bot.storage.tables.deliveries import Delivery
from bot.storage.tables.guilds import Guild

IN_ORDER = ("recap", "season", "daily")
"""These appear in the order queued, so one that fails holds back the rest."""
PERISHABLE = ("recap", "share", "gathering", "thread", "welcome", "unremind", "replaced")
"""These are dropped when they expire. Any other kind is worth doing however late."""
EDITS = ("edit", "redraw")
_TOPICS = {"edit": "daily", "thread": "daily", "redraw": "gathering"}
_FIRST_RETRY = 2
_LONGEST_RETRY = 600
_FAILURES_BEFORE_TELLING = 6


@dataclass(frozen=True)
class Agenda:
    guild: Guild
    waiting: list[Delivery]

    def next_delivery(self, now: float, under_way: Iterable[Delivery] = ()) -> Delivery | None:
        """New messages go before edits, and one message is never in two deliveries' hands."""
        in_line = [delivery for delivery in self.waiting if delivery.kind in IN_ORDER]
        taken = set(map(_topic, under_way))
        due = (each for each in self.waiting if each.due_at <= now and each not in in_line[1:])
        free = (each for each in due if _topic(each) not in taken)
        return min(free, key=lambda each: each.kind in EDITS, default=None)

    def day_is_due(self, now: float) -> bool:
        """The last post must be settled first: whether it went out decides the next number."""
        unsettled = any(delivery.kind == "daily" for delivery in self.waiting)
        due_at = self.guild.next_day_at
        return due_at is not None and due_at <= now and not unsettled

    def next_due(self, now: float) -> float | None:
        times = (self.guild.next_day_at, *(delivery.due_at for delivery in self.waiting))
        return min((due_at for due_at in times if due_at and due_at > now), default=None)


def _topic(delivery: Delivery) -> tuple[str, str]:
    return _TOPICS.get(delivery.kind, delivery.kind), delivery.subject.partition(":")[0]


def is_stale(delivery: Delivery, now: float) -> bool:
    return delivery.kind in PERISHABLE and delivery.expires_at <= now


async def agenda(runtime: Runtime, guild_id: int) -> Agenda:
    return await runtime.db.read(
        lambda db: Agenda(guilds.get(db, guild_id), deliveries.waiting(db, guild_id))
    )


async def due(runtime: Runtime) -> tuple[list[int], float | None]:
    """The servers with work to do now, and when the next work falls due."""
    now = runtime.now()
    return await runtime.db.read(
        lambda db: (deliveries.due_guilds(db, now), deliveries.next_due(db, now))
    )


async def retry_now(runtime: Runtime, guild_id: int | None = None) -> None:
    now = runtime.now()
    await runtime.db.write(lambda db: deliveries.retry_now(db, now, guild_id))


async def attempting(runtime: Runtime, delivery: Delivery, channel_id: int) -> None:
    now = runtime.now()

    def mark(db: Connection) -> None:
        if stored := deliveries.table.get(db, delivery.id):
            deliveries.table.put(db, stored, attempted_at=now, attempted_in=channel_id)

    await runtime.db.write(mark)


async def settle(runtime: Runtime, delivery: Delivery) -> None:
    await runtime.db.write(lambda db: deliveries.table.delete(db, delivery))


async def wait(runtime: Runtime, delivery: Delivery, seconds: float) -> None:
    """For as long as Discord has asked. That is no failure."""
    due_at = runtime.now() + seconds

    def put_off(db: Connection) -> None:
        if stored := deliveries.table.get(db, delivery.id):
            deliveries.table.put(db, stored, due_at=due_at)

    await runtime.db.write(put_off)


async def record_card(runtime: Runtime, puzzle_id: int, user_id: int, *, posted: bool) -> None:
    def record(db: Connection) -> None:
        if board := boards.table.get(db, puzzle_id, user_id):
            boards.table.put(db, board, shared=posted)

    await runtime.db.write(record)


async def postpone(runtime: Runtime, delivery: Delivery, cause: str, *, lasting: bool) -> None:
    """Back off. A lasting cause is one that a moderator has to fix."""
    now = runtime.now()

    def back_off(db: Connection) -> None:
        if not (stored := deliveries.table.get(db, delivery.id)):
            return
        wait = min(_FIRST_RETRY * 2 ** min(stored.failures + 4 * lasting, 20), _LONGEST_RETRY)
        deliveries.table.put(db, stored, failures=stored.failures + 1, due_at=now + wait)
        if delivery.kind in IN_ORDER:
            tell = lasting or stored.failures + 1 >= _FAILURES_BEFORE_TELLING
            _record_fault(db, guilds.get(db, delivery.guild_id), cause, tell, now)

    await runtime.db.write(back_off)


async def postpone_day(runtime: Runtime, guild_id: int, cause: str) -> None:
    now = runtime.now()

    def back_off(db: Connection) -> None:
        guild = guilds.get(db, guild_id)
        if guild.next_day_at is not None:
            guild = guilds.table.put(db, guild, next_day_at=now + _LONGEST_RETRY)
            _record_fault(db, guild, cause, True, now)

    await runtime.db.write(back_off)


def _record_fault(db: Connection, guild: Guild, cause: str, tell: bool, now: float) -> None:
    if tell and not guild.fault_told:
        deliveries.enqueue(db, guild.id, "notice", int(now), now)
    guilds.table.put(db, guild, fault=cause, fault_told=guild.fault_told or tell)
