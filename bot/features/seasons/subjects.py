"""The deliveries of seasons."""

from dataclasses import dataclass

from bot.core.outbox.subjects import Subject


@dataclass(frozen=True)
class AnnounceSeason(Subject, kind="season"):
    month: str

    in_order = posted_once = unique_buttons = True


@dataclass(frozen=True)
class AnnounceNewTitle(Subject, kind="retitled"):
    month: str

    urgent = True


@dataclass(frozen=True)
class MoveChampionRole(Subject, kind="roles"):
    pass
