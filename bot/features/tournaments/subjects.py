"""The deliveries of tournaments."""

from dataclasses import dataclass

from bot.core.outbox.subjects import Subject


@dataclass(frozen=True)
class AnnounceTournament(Subject, kind="tournament"):
    tournament_id: int

    in_order = posted_once = True


@dataclass(frozen=True)
class PostFinale(Subject, kind="finale"):
    tournament_id: int

    in_order = posted_once = True


@dataclass(frozen=True)
class FindTeams(Subject, kind="teams"):
    tournament_id: int
