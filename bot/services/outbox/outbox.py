"""The record of what must happen on Discord, and of what is going wrong."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.runtime.runtime import Runtime
from bot.storage.connection import Connection
from bot.storage.subjects import (
    AnnounceReplacement,
    AnnounceSeason,
    EditDaily,
    OpenThread,
    PostCard,
    PostDaily,
    PostMatch,
    PostRecap,
    RedrawMatch,
    TakeReminderRole,
    TellModerators,
    Welcome,
)
from bot.storage.tables import boards, deliveries, guilds
from bot.storage.tables.deliveries import Delivery
from bot.storage.tables.guilds import Guild

IN_ORDER = (PostRecap, AnnounceSeason, PostDaily)
"""These appear in the order queued, so one that fails holds back the rest."""
PERISHABLE = (
    PostRecap,
    PostCard,
    PostMatch,
    OpenThread,
    Welcome,
    TakeReminderRole,
    AnnounceReplacement,
)
"""These are dropped when they expire. Any other kind is worth doing however late."""
EDITS = (EditDaily, RedrawMatch)
_FIRST_RETRY = 2
_LONGEST_RETRY = 600
_FAILURES_BEFORE_TELLING = 6


@dataclass(frozen=True)
class Agenda:
    guild: Guild
    waiting: list[Delivery]

    def next_delivery(self, now: float, under_way: Iterable[Delivery] = ()) -> Delivery | None:
        """New messages go before edits, and one message is never in two deliveries' hands."""
        in_line = [delivery for delivery in self.waiting if isinstance(delivery.subject, IN_ORDER)]
        taken = set(map(_topic, under_way))
        due = (each for each in self.waiting if each.due_at <= now and each not in in_line[1:])
        free = (each for each in due if _topic(each) not in taken)
        return min(free, key=lambda each: isinstance(each.subject, EDITS), default=None)

    def day_is_due(self, now: float) -> bool:
        """The last post must be settled first: whether it went out decides the next number."""
        unsettled = any(isinstance(delivery.subject, PostDaily) for delivery in self.waiting)
        due_at = self.guild.next_day_at
        return due_at is not None and due_at <= now and not unsettled

    def next_due(self, now: float) -> float | None:
        times = (self.guild.next_day_at, *(delivery.due_at for delivery in self.waiting))
        return min((due_at for due_at in times if due_at and due_at > now), default=None)


def _topic(delivery: Delivery) -> object:
    match delivery.subject:
        case PostDaily(number) | EditDaily(number) | OpenThread(number):
            return "day", number
        case PostMatch(puzzle_id) | RedrawMatch(puzzle_id):
            return "match", puzzle_id
    return delivery.subject


def is_stale(delivery: Delivery, now: float) -> bool:
    return isinstance(delivery.subject, PERISHABLE) and delivery.expires_at <= now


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

    await runtime.db.write(lambda db: deliveries.note_attempt(db, delivery, channel_id, now))


async def settle(runtime: Runtime, delivery: Delivery) -> None:
    await runtime.db.write(lambda db: deliveries.remove(db, delivery))


async def wait(runtime: Runtime, delivery: Delivery, seconds: float) -> None:
    """For as long as Discord has asked. That is no failure."""
    due_at = runtime.now() + seconds

    await runtime.db.write(lambda db: deliveries.put_off(db, delivery, due_at, failed=False))


async def record_card(runtime: Runtime, puzzle_id: int, user_id: int, *, posted: bool) -> None:
    await runtime.db.write(lambda db: boards.mark_shared(db, puzzle_id, user_id, posted))


async def postpone(runtime: Runtime, delivery: Delivery, cause: str, *, lasting: bool) -> None:
    """Back off. A lasting cause is one that a moderator has to fix."""
    now = runtime.now()

    def back_off(db: Connection) -> None:
        wait = min(_FIRST_RETRY * 2 ** min(delivery.failures + 4 * lasting, 20), _LONGEST_RETRY)
        is_waiting = deliveries.put_off(db, delivery, now + wait, failed=True)
        if is_waiting and isinstance(delivery.subject, IN_ORDER):
            tell = lasting or delivery.failures + 1 >= _FAILURES_BEFORE_TELLING
            _record_fault(db, guilds.get(db, delivery.guild_id), cause, tell, now)

    await runtime.db.write(back_off)


async def postpone_day(runtime: Runtime, guild_id: int, cause: str) -> None:
    now = runtime.now()

    def back_off(db: Connection) -> None:
        guild = guilds.get(db, guild_id)
        if guild.next_day_at is not None:
            guilds.schedule_next_day(db, guild_id, now + _LONGEST_RETRY)
            _record_fault(db, guild, cause, True, now)

    await runtime.db.write(back_off)


def _record_fault(db: Connection, guild: Guild, cause: str, tell: bool, now: float) -> None:
    if tell and not guild.fault_told:
        deliveries.enqueue(db, guild.id, TellModerators(int(now)), now)
    guilds.record_fault(db, guild.id, cause, told=guild.fault_told or tell)
