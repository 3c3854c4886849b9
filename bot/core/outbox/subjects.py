"""What a delivery can be about. A subject's name and fields are stored, so they never change."""

import json
from dataclasses import dataclass
from typing import ClassVar

_TYPES: dict[str, type["Subject"]] = {}


class Subject:
    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind, _TYPES[kind] = kind, cls

    def dump(self) -> str:
        """As SQLite writes JSON, so that a migrated subject equals a new one."""
        return json.dumps(vars(self), separators=(",", ":"))


def load(kind: str, fields: str) -> Subject:
    return _TYPES[kind](**json.loads(fields))


@dataclass(frozen=True)
class PostDaily(Subject, kind="daily"):
    number: int
    date: str


@dataclass(frozen=True)
class EditDaily(Subject, kind="edit"):
    number: int


@dataclass(frozen=True)
class RetractDaily(Subject, kind="retract"):
    channel_id: int
    message_id: int


@dataclass(frozen=True)
class OpenThread(Subject, kind="thread"):
    number: int


@dataclass(frozen=True)
class PostRecap(Subject, kind="recap"):
    number: int


@dataclass(frozen=True)
class PostCard(Subject, kind="share"):
    puzzle_id: int
    user_id: int


@dataclass(frozen=True)
class EditCard(Subject, kind="reshare"):
    puzzle_id: int
    user_id: int
    channel_id: int
    message_id: int


@dataclass(frozen=True)
class AnnounceSeason(Subject, kind="season"):
    month: str


@dataclass(frozen=True)
class AnnounceNewTitle(Subject, kind="retitled"):
    month: str


@dataclass(frozen=True)
class AnnounceReplacement(Subject, kind="replaced"):
    puzzle_id: int


@dataclass(frozen=True)
class MoveChampionRole(Subject, kind="roles"):
    pass


@dataclass(frozen=True)
class TakeReminderRole(Subject, kind="unremind"):
    role_id: int
    user_id: int


@dataclass(frozen=True)
class PostMatch(Subject, kind="match"):
    puzzle_id: int


@dataclass(frozen=True)
class RedrawMatch(Subject, kind="redraw"):
    puzzle_id: int
    occasion: str
    """`start`, `play` or `end`. One of each may be waiting."""


@dataclass(frozen=True)
class Welcome(Subject, kind="welcome"):
    pass


@dataclass(frozen=True)
class TellModerators(Subject, kind="notice"):
    at: int


@dataclass(frozen=True)
class AnnounceTournament(Subject, kind="tournament"):
    tournament_id: int


@dataclass(frozen=True)
class PostFinale(Subject, kind="finale"):
    tournament_id: int


@dataclass(frozen=True)
class FindTeams(Subject, kind="teams"):
    tournament_id: int


@dataclass(frozen=True)
class TellQueueMissed(Subject, kind="unqueued"):
    date: str


@dataclass(frozen=True)
class FindLeavers(Subject, kind="leavers"):
    pass
