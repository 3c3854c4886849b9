"""The deliveries of a day: its post, its thread and its recap."""

from dataclasses import dataclass

from bot.core.days import days
from bot.core.outbox.subjects import DAY, Subject
from bot.db.connection import Connection


@dataclass(frozen=True)
class PostDaily(Subject, kind="daily"):
    number: int
    date: str

    in_order = essential = posted_once = unique_buttons = True

    @property
    def topic(self) -> object:
        return "day", self.number


@dataclass(frozen=True)
class EditDaily(Subject, kind="edit"):
    number: int

    is_edit = True

    @property
    def topic(self) -> object:
        return "day", self.number


@dataclass(frozen=True)
class RetractDaily(Subject, kind="retract"):
    channel_id: int
    message_id: int


@dataclass(frozen=True)
class OpenThread(Subject, kind="thread"):
    number: int

    lifetime = DAY

    @property
    def topic(self) -> object:
        return "day", self.number


@dataclass(frozen=True)
class PostRecap(Subject, kind="recap"):
    number: int

    in_order = posted_once = True

    def expires_at(self, db: Connection, guild_id: int, first_due_at: float) -> float:
        day = days.find(db, guild_id, self.number)
        return day.closes_at + DAY if day else 0
