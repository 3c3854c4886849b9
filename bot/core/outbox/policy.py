"""The outbox's rules: what goes first, and what a failure means."""

from collections.abc import Iterable
from enum import Enum, auto

from bot.core.outbox.deliveries import Delivery

LONGEST_RETRY = 600
FIRST_RETRY = 2
_FIRST_RETRY_IF_LASTING = 32
_RETRIES_AFTER_A_BUG = 2
_FAILURES_BEFORE_TELLING = 6


class Trouble(Enum):
    PASSING = auto()
    BUG = auto()
    MENDABLE = auto()
    """It lasts until a moderator or the operator acts."""
    SHUT_OUT = auto()
    """Discord says that the channel is gone, or closed to the bot."""
    REJECTED = auto()
    """The same request would be refused again."""

    @property
    def is_lasting(self) -> bool:
        return self not in (Trouble.PASSING, Trouble.BUG)


def next_delivery(
    waiting: list[Delivery], under_way: Iterable[Delivery], now: float
) -> Delivery | None:
    """New messages go before edits, and one message is never in two deliveries' hands."""
    in_line = [delivery for delivery in waiting if delivery.subject.in_order]
    taken = {each.subject.topic for each in under_way}
    due = (each for each in waiting if each.due_at <= now and each not in in_line[1:])
    free = (each for each in due if each.subject.topic not in taken)
    return min(free, key=lambda each: each.subject.is_edit, default=None)


def is_worth_keeping(delivery: Delivery, trouble: Trouble) -> bool:
    """What isn't essential gives way, in case it is holding back something that is."""
    if delivery.subject.essential:
        return True
    if trouble is Trouble.BUG:
        return delivery.failures < _RETRIES_AFTER_A_BUG
    if trouble is Trouble.SHUT_OUT:
        # A shut channel stops the daily too, so what is ahead of it may as well wait.
        return delivery.subject.in_order
    return trouble is not Trouble.REJECTED


def back_off(delivery: Delivery, trouble: Trouble) -> int:
    """The seconds until the next attempt."""
    first = _FIRST_RETRY_IF_LASTING if trouble.is_lasting else FIRST_RETRY
    return min(first << delivery.failures, LONGEST_RETRY)


def is_worth_telling(delivery: Delivery, trouble: Trouble) -> bool:
    return trouble.is_lasting or delivery.failures + 1 >= _FAILURES_BEFORE_TELLING
