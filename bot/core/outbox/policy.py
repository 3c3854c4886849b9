"""The outbox's rules: what goes first, how long it is worth doing, and what a failure means."""

from collections.abc import Iterable
from enum import Enum, auto
from math import inf

from bot.core.days import days, puzzles
from bot.core.outbox.deliveries import Delivery
from bot.core.outbox.subjects import (
    AnnounceNewTitle,
    AnnounceReplacement,
    AnnounceSeason,
    AnnounceTournament,
    EditCard,
    EditDaily,
    FindLeavers,
    OpenThread,
    PostCard,
    PostDaily,
    PostFinale,
    PostMatch,
    PostRecap,
    RedrawMatch,
    Subject,
    TakeReminderRole,
    TellQueueMissed,
    Welcome,
)
from bot.db.connection import Connection

IN_ORDER = (PostRecap, PostFinale, AnnounceSeason, AnnounceTournament, PostDaily)
"""These appear in the order queued, so one that fails holds back the rest."""
EDITS = (EditCard, EditDaily, RedrawMatch)
WATCHED = (PostCard, PostMatch, RedrawMatch, AnnounceReplacement, AnnounceNewTitle, Welcome)
"""Someone is waiting for these, so they don't queue behind other servers."""
LONGEST_RETRY = 600
_FIRST_RETRY = 2
_FIRST_RETRY_IF_LASTING = 32
_RETRIES_AFTER_A_BUG = 2
_FAILURES_BEFORE_TELLING = 6
_DAY = 24 * 3600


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
    in_line = [delivery for delivery in waiting if isinstance(delivery.subject, IN_ORDER)]
    taken = {_topic(each.subject) for each in under_way}
    due = (each for each in waiting if each.due_at <= now and each not in in_line[1:])
    free = (each for each in due if _topic(each.subject) not in taken)
    return min(free, key=lambda each: isinstance(each.subject, EDITS), default=None)


def _topic(subject: Subject) -> object:
    match subject:
        case PostDaily(number) | EditDaily(number) | OpenThread(number):
            return "day", number
        case PostMatch(puzzle_id) | RedrawMatch(puzzle_id):
            return "match", puzzle_id
    return subject


def expires_at(db: Connection, delivery: Delivery) -> float:
    match delivery.subject:
        case PostCard() | OpenThread() | Welcome() | FindLeavers():
            return delivery.first_due_at + _DAY
        case PostMatch() | TakeReminderRole():
            return delivery.first_due_at + 30 * _DAY
        case PostRecap(number):
            day = days.find(db, delivery.guild_id, number)
            return day.closes_at + _DAY if day else 0
        case TellQueueMissed():
            return delivery.first_due_at + 7 * _DAY
        case AnnounceReplacement(puzzle_id):
            puzzle = puzzles.find(db, puzzle_id)
            return puzzle.closes_at or 0 if puzzle else 0
    return inf


def is_worth_keeping(delivery: Delivery, trouble: Trouble) -> bool:
    """A daily always is. Anything else gives way, in case it is holding one back."""
    if isinstance(delivery.subject, PostDaily):
        return True
    if trouble is Trouble.BUG:
        return delivery.failures < _RETRIES_AFTER_A_BUG
    if trouble is Trouble.SHUT_OUT:
        # A shut channel stops the daily too, so what is ahead of it may as well wait.
        return isinstance(delivery.subject, IN_ORDER)
    return trouble is not Trouble.REJECTED


def back_off(delivery: Delivery, trouble: Trouble) -> int:
    """The seconds until the next attempt."""
    first = _FIRST_RETRY_IF_LASTING if trouble.is_lasting else _FIRST_RETRY
    return min(first << delivery.failures, LONGEST_RETRY)


def is_worth_telling(delivery: Delivery, trouble: Trouble) -> bool:
    return trouble.is_lasting or delivery.failures + 1 >= _FAILURES_BEFORE_TELLING
