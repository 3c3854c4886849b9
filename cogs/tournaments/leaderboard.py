"""The leaderboard's tournament period."""

from bot.core.days import days
from bot.core.results.leaderboards import PAGE_SIZE, Caption, ExtraPeriod, Row
from bot.core.results.standings import Ranking
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.features.tournaments import tables, tournaments
from bot.features.tournaments.tables import TournamentTable
from bot.i18n import Message, Text, layout
from cogs.framework.screens.text import ace_count, name, plain
from cogs.results.tables import row_line
from cogs.tournaments.screens import dates


def period() -> ExtraPeriod:
    return ExtraPeriod(
        "tournament",
        Message("Tournament"),
        # Translators: name the choices as you have translated them.
        Message("Tournaments belong to a server. Pick today, week, month or all."),
        lambda db, guild_id: tables.current(db, guild_id) is not None,
        _read,
    )


def _read(
    db: Connection, viewer: Member, game: str | None, page: int, now: float
) -> tuple[Ranking, Caption]:
    if not (tournament := tables.current(db, viewer.guild_id)):
        raise Refusal("There is no tournament yet. A moderator can plan one.")
    table = tables.table(db, tournament, PAGE_SIZE, game=game, viewer_id=viewer.user_id, page=page)
    is_over, team = tournaments.is_over(db, tournament, now), table.own_team
    return table.players, Caption(
        dates(tournament),
        _heading(table, is_over),
        _if_empty(db, table, is_over),
        Message("You last played for {team}.", team=name(team)) if team else None,
    )


def _heading(table: TournamentTable, is_over: bool) -> list[Text | None]:
    lines: list[Text | None] = [
        layout("### {name}", name=plain(table.tournament.name)),
        Message("This tournament is over.") if is_over else None,
    ]
    if table.teams:
        teams = (Row(team.rank, team.name, team.points, team.aces) for team in table.teams)
        lines += [Message("**Teams**"), *(row_line(team, ace_count) for team in teams), ""]
        lines += [Message("**Players**")] if table.players.page else []
    return lines


def _if_empty(db: Connection, table: TournamentTable, is_over: bool) -> list[Text] | None:
    if any(team.points for team in table.teams):
        return []  # Those who scored have deleted their data.
    if is_over:
        return [Message("Nobody scored.")]
    day = days.latest_posted(db, table.tournament.guild_id)
    if not day or day.date < table.tournament.first:
        return [Message("It hasn't begun yet.")]
    return None
