"""A tournament's table, of players and of teams."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.core.days import days
from bot.core.results import standings
from bot.core.results.standings import Ranking
from bot.db.connection import Connection
from bot.features.tournaments import scores, tournaments
from bot.features.tournaments.tournaments import Tournament


class TeamRow(NamedTuple):
    rank: int
    role_id: int
    name: str
    points: int
    aces: int


@dataclass(frozen=True)
class TournamentTable:
    tournament: Tournament
    players: Ranking
    teams: list[TeamRow]
    own_team: str | None
    """The team that the viewer's latest day counted for."""


def table(
    db: Connection,
    tournament: Tournament,
    rows: int,
    *,
    game: str | None = None,
    viewer_id: int = 0,
    page: int = 0,
) -> TournamentTable:
    """Both are ordered by points and then aces, and only equals share a rank."""
    sums = standings.period_sums(tournament.guild_id, tournament.period, game)
    players = standings.ranking(db, sums, viewer_id, page, rows)
    totals = scores.of_teams(db, tournament, game)
    totals.sort(key=lambda score: (-score.points, -score.aces))
    merits = [(score.points, score.aces) for score in totals]
    teams = [TeamRow(1 + merits.index((each.points, each.aces)), *each) for each in totals]
    role_id = scores.latest_team(db, tournament, viewer_id) if players.own else None
    own_team = next((team.name for team in teams if team.role_id == role_id), None)
    return TournamentTable(tournament, players, teams, own_team)


def current(db: Connection, guild_id: int) -> Tournament | None:
    """The one under way or last played. If none has begun, the first to come."""
    day = days.latest_posted(db, guild_id)
    coming = tournaments.unfinished(db, guild_id, day.date if day else "")
    return tournaments.latest_begun(db, guild_id) or next(iter(coming), None)
