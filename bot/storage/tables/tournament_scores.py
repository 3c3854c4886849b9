"""A tournament's running sums, which follow every change to a result. Bans apply on reading."""

from typing import NamedTuple

from bot.storage.connection import Connection
from bot.storage.tables import series, tournaments
from bot.storage.tables.members import Member
from bot.storage.tables.puzzles import StoredPuzzle
from bot.storage.tables.tournaments import Tournament

BEST = 5
"""So many players make a team's day."""
_BOTH = "both"


class TeamScore(NamedTuple):
    role_id: int
    name: str
    points: int
    aces: int


_THEIRS = "guild_id = :guild AND user_id = :user AND tournament_id = :tournament"
_THEIR_DAY = f"{_THEIRS} AND date = :date"
_INSERT = """INSERT INTO tournament_scores
    (guild_id, user_id, tournament_id, date, game, puzzle_id, role_id, points, aces, played)"""
_TEAM = f"(SELECT role_id FROM tournament_scores WHERE {_THEIR_DAY} AND game = '{_BOTH}')"
_CONFLICT = "ON CONFLICT (guild_id, user_id, tournament_id, date, game) DO UPDATE SET"
_SET_RESULT = f"""{_INSERT}
    VALUES (:guild, :user, :tournament, :date, :game, :puzzle, {_TEAM}, :points, :aces, :played)
    {_CONFLICT} puzzle_id = :puzzle, points = :points, aces = :aces, played = :played"""
_ADD_TO_DAY = f"""{_INSERT} VALUES (:guild, :user, :tournament, :date, '{_BOTH}', NULL, NULL,
        :sign * :points, :sign * :aces, :sign)
    {_CONFLICT} points = tournament_scores.points + excluded.points,
        aces = tournament_scores.aces + excluded.aces,
        played = tournament_scores.played + excluded.played"""
_INTO_TOTALS = """INSERT INTO totals
    (series_id, period, user_id, game, points, played, first_at_par, aces)"""
_ADD_TO_TOTALS = f"""{_INTO_TOTALS}
    VALUES (:guild, :period, :user, :game, :sign * :points, :sign, 0, :sign * :aces)
    ON CONFLICT (series_id, period, user_id, game) DO UPDATE SET
        points = totals.points + excluded.points, played = totals.played + excluded.played,
        aces = totals.aces + excluded.aces"""
_TAKE_IN = f"""{_INSERT}
    SELECT :guild, user_id, :tournament, date, game, id, NULL, points, ace, {{played}}
    FROM puzzles CROSS JOIN {{table}}
    WHERE puzzle_id = id AND puzzles.series_id = :guild AND mode = 'daily'
        AND number IN (SELECT number FROM days
            WHERE days.series_id = :guild AND days.date BETWEEN :first AND :last)
        AND seen_answer = 0
    ON CONFLICT DO NOTHING"""
_CATCH_UP = (
    _TAKE_IN.format(table="results", played=1),
    # A stopped tournament takes back only what it has a row for.
    _TAKE_IN.format(table="voided_results", played=0),
    f"""{_INTO_TOTALS} SELECT :guild, :period, user_id, game, sum(points), count(*), 0, sum(aces)
    FROM tournament_scores WHERE tournament_id = :tournament AND played > 0
    GROUP BY user_id, game""",
    f"""{_INSERT} SELECT :guild, user_id, :tournament, date, '{_BOTH}', NULL, NULL,
        sum(points * played), sum(aces * played), sum(played)
    FROM tournament_scores WHERE tournament_id = :tournament GROUP BY user_id, date""",
)
_BEST_OF_DAY = f"""SELECT coalesce(sum(points), 0), coalesce(sum(aces), 0) FROM (
    SELECT points, aces FROM tournament_scores
    WHERE tournament_id = :tournament AND role_id = :role AND game = :game AND date = :date
        AND played > 0 AND user_id NOT IN (SELECT user_id FROM bans WHERE guild_id = :guild)
    ORDER BY points DESC, aces DESC LIMIT {BEST}) AS best"""


def _values(tournament: Tournament, **more: object) -> dict[str, object]:
    own = {"guild": tournament.guild_id, "tournament": tournament.id, "period": tournament.period}
    return own | {"first": tournament.first, "last": tournament.last} | more


def _counting(db: Connection, puzzle: StoredPuzzle) -> list[Tournament]:
    if not puzzle.mode.ranked or not puzzle.date or series.is_shared(puzzle.series_id):
        return []
    return tournaments.covering(db, puzzle.series_id, puzzle.date)


def tally(
    db: Connection, puzzle: StoredPuzzle, user_id: int, points: int, ace: bool, sign: int
) -> None:
    """Put a result in, or take it out. A stopped tournament keeps each at what it was worth."""
    for tournament in _counting(db, puzzle):
        values = _values(tournament, user=user_id, date=puzzle.date, game=puzzle.game)
        values |= {"puzzle": puzzle.id, "points": points, "aces": int(ace), "sign": sign}
        if tournament.stopped_at and puzzle.date == tournament.last:
            query = f"""SELECT points, aces FROM tournament_scores
                WHERE {_THEIR_DAY} AND puzzle_id = :puzzle"""
            if not (worth := db.execute(query, values).fetchone()):
                continue
            values["points"], values["aces"] = worth
        values["played"] = int(sign > 0)
        for statement in (_SET_RESULT, _ADD_TO_DAY, _ADD_TO_TOTALS):
            db.send(statement, values)


def catch_up(db: Connection, tournament: Tournament) -> None:
    """Count the results that a new tournament's days have already."""
    for statement in _CATCH_UP:
        db.execute(statement, _values(tournament))


def join_team(db: Connection, puzzle: StoredPuzzle, player: Member) -> None:
    """Give their day to the first team whose role they hold, unless it has a team."""
    for tournament in _counting(db, puzzle):
        sides = (team.role_id for team in tournaments.teams(db, tournament.id))
        role_id = next((each for each in sides if each in player.role_ids), None)
        if role_id and not tournament.stopped_at:
            db.execute(
                f"""UPDATE tournament_scores SET role_id = :role
                WHERE {_THEIR_DAY} AND coalesce(role_id, 0) = 0""",
                _values(tournament, user=player.user_id, date=puzzle.date, role=role_id),
            )


def keep_team(db: Connection, puzzle: StoredPuzzle, user_id: int) -> None:
    """Roles can't be read when they play elsewhere, so the day goes to the team of their last."""
    for tournament in _counting(db, puzzle):
        if not tournament.stopped_at:
            db.execute(
                f"""UPDATE tournament_scores SET role_id = (SELECT role_id FROM tournament_scores
                    WHERE {_THEIRS} AND date < :date ORDER BY date DESC LIMIT 1)
                WHERE {_THEIR_DAY} AND coalesce(role_id, 0) = 0""",
                _values(tournament, user=user_id, date=puzzle.date),
            )


def latest_team(db: Connection, tournament: Tournament, user_id: int) -> int | None:
    """The role that their latest day counted for."""
    query = f"SELECT role_id FROM tournament_scores WHERE {_THEIRS} ORDER BY date DESC LIMIT 1"
    row = db.execute(query, _values(tournament, user=user_id)).fetchone()
    return row[0] if row else None


def of_teams(db: Connection, tournament: Tournament, game: str | None) -> list[TeamScore]:
    """Each team's days summed. A day reads only the top of an index, however many played."""
    values = _values(tournament, game=game or _BOTH)
    query = "SELECT date FROM days WHERE series_id = :guild AND date BETWEEN :first AND :last"
    dates = [date for (date,) in db.execute(query, values)]
    scores = []
    for team in tournaments.teams(db, tournament.id):
        days = [
            db.execute(_BEST_OF_DAY, values | {"role": team.role_id, "date": date}).fetchone()
            for date in dates
        ]
        scores.append(TeamScore(*team, sum(day[0] for day in days), sum(day[1] for day in days)))
    return scores
