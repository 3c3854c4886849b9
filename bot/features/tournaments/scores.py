"""A tournament's running sums. Once it is over, only a void changes them. Bans apply on reading.

A row's role is its team, 0 for none, or NULL until the player's roles have been read.
"""

from collections.abc import Collection
from typing import NamedTuple

from bot.core.days.puzzles import StoredPuzzle
from bot.core.outbox import deliveries
from bot.core.results.results import ResultChange
from bot.core.servers import bans, personal, series
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.db.table import column
from bot.features.tournaments import tournaments
from bot.features.tournaments.subjects import FindTeams
from bot.features.tournaments.tournaments import Tournament
from bot.i18n import Message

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
_TEAMED = "EXISTS (SELECT 1 FROM teams WHERE teams.tournament_id = :tournament)"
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
_DROP_PUZZLE = (
    f"""UPDATE tournament_scores SET (points, aces, played) = (
        SELECT coalesce(sum(points), 0), coalesce(sum(aces), 0), count(*)
        FROM tournament_scores AS kept
        WHERE kept.guild_id = :guild AND kept.user_id = tournament_scores.user_id
            AND kept.tournament_id = :tournament AND kept.date = :date
            AND kept.game NOT IN (:game, '{_BOTH}') AND kept.played > 0)
    WHERE tournament_id = :tournament AND date = :date AND game = '{_BOTH}'""",
    """DELETE FROM tournament_scores
    WHERE tournament_id = :tournament AND date = :date AND game = :game""",
)
_ADD_STAND_IN = """INSERT INTO members (guild_id, user_id, name, hidden)
    VALUES (:guild, :stand_in, '', 1)"""
_PASS_ON_DAYS = f"UPDATE tournament_scores SET user_id = :stand_in WHERE {_THEIRS} AND played > 0"
_PASS_ON_TOTALS = """UPDATE totals SET user_id = :stand_in
    WHERE series_id = :guild AND period = :period AND user_id = :user"""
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


def _following(db: Connection, puzzle: StoredPuzzle) -> list[Tournament]:
    """One that ran its course has no open puzzle, but one that was stopped may."""
    return [each for each in _counting(db, puzzle) if not each.stopped_at]


def tally(db: Connection, change: ResultChange) -> None:
    """Take the old result out, and put the new one in."""
    puzzle = change.puzzle
    for tournament in _following(db, puzzle) if change.tracked else ():
        values = _values(
            tournament, user=change.user_id, date=puzzle.date, game=puzzle.game, puzzle=puzzle.id
        )
        for result, sign in ((change.old, -1), (change.new, +1)):
            if result:
                _add(db, values | {"points": result.points, "aces": int(result.ace)}, sign)


def _add(db: Connection, values: dict[str, object], sign: int) -> None:
    for statement in (_SET_RESULT, _ADD_TO_DAY, _ADD_TO_TOTALS):
        db.execute(statement, values | {"sign": sign, "played": int(sign > 0)})


def follow_void(
    db: Connection, puzzle: StoredPuzzle, user_id: int, voided: bool, _now: float
) -> None:
    """A void, or its lifting, in a stopped tournament: at what the game was worth at the stop."""
    query = f"""SELECT puzzle_id, points, aces FROM tournament_scores
        WHERE {_THEIR_DAY} AND game = :game AND played != :counts"""
    for tournament in _counting(db, puzzle):
        values = _values(tournament, user=user_id, date=puzzle.date, game=puzzle.game)
        if tournament.stopped_at and (
            row := db.execute(query, values | {"counts": int(not voided)}).fetchone()
        ):
            worth = dict(zip(("puzzle", "points", "aces"), row, strict=True))
            _add(db, values | worth, -1 if voided else 1)


def drop_puzzle(db: Connection, puzzle: StoredPuzzle) -> None:
    """Once a replaced puzzle's results are removed, drop its void and unnamed points too."""
    for tournament in _following(db, puzzle):
        for statement in _DROP_PUZZLE:
            db.execute(statement, _values(tournament, date=puzzle.date, game=puzzle.game))


def keep_unnamed(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    """Before an erasure, pass their points to a stand-in: a hidden member with a negative id.

    It counts for their team, and keeps their place if the tournament is over. Each tournament
    has its own, so that nothing links them.
    """
    if bans.is_banned(db, guild_id, user_id):
        return
    query = """SELECT DISTINCT tournament_id FROM tournament_scores
        WHERE guild_id = ? AND user_id = ? AND played > 0"""
    lowest = "SELECT min(user_id) FROM members WHERE guild_id = ?"
    for tournament_id in column(db, query, guild_id, user_id):
        tournament = tournaments.find(db, tournament_id)
        assert tournament
        is_over = tournaments.is_over(db, tournament, now)
        if not is_over and not tournaments.teams(db, tournament_id):
            continue
        note_roles(db, tournament, user_id, ())  # A stand-in can't be looked up.
        stand_in = min(0, *column(db, lowest, guild_id)) - 1
        values = _values(tournament, user=user_id, stand_in=stand_in)
        db.execute(_ADD_STAND_IN, values)
        db.execute(_PASS_ON_DAYS, values)
        if is_over:
            db.execute(_PASS_ON_TOTALS, values)


def catch_up(db: Connection, tournament: Tournament, now: float) -> None:
    """Count the results that a new tournament's days have already."""
    for statement in _CATCH_UP:
        db.execute(statement, _values(tournament))
    ask_for_teams(db, tournament, now)


def ask_for_teams(db: Connection, tournament: Tournament, now: float) -> None:
    if without_team(db, tournament, 1):
        deliveries.enqueue(db, tournament.guild_id, FindTeams(tournament.id), now)


def _team_of(db: Connection, tournament: Tournament, role_ids: Collection[int]) -> int:
    sides = (team.role_id for team in tournaments.teams(db, tournament.id))
    return next((each for each in sides if each in role_ids), 0)


def assign_team(
    db: Connection, puzzle: StoredPuzzle, user_id: int, member: Member | None, now: float
) -> None:
    if member:
        _join_team(db, puzzle, member)
    else:
        _ask_for_team(db, puzzle, user_id, now)


def _join_team(db: Connection, puzzle: StoredPuzzle, player: Member) -> None:
    """Give their day to the first team whose role they hold, unless it has a team."""
    for tournament in _following(db, puzzle):
        role_id = _team_of(db, tournament, player.role_ids)
        db.execute(
            f"""UPDATE tournament_scores SET role_id = :role
            WHERE {_THEIR_DAY} AND coalesce(role_id, 0) = 0""",
            _values(tournament, user=player.user_id, date=puzzle.date, role=role_id),
        )


def _ask_for_team(db: Connection, puzzle: StoredPuzzle, user_id: int, now: float) -> None:
    """For a result from elsewhere, which came without their roles here."""
    query = f"""UPDATE tournament_scores SET role_id = NULL
        WHERE {_THEIR_DAY} AND coalesce(role_id, 0) = 0 AND {_TEAMED}"""
    for tournament in _following(db, puzzle):
        if db.execute(query, _values(tournament, user=user_id, date=puzzle.date)).rowcount:
            deliveries.enqueue(db, tournament.guild_id, FindTeams(tournament.id), now)


def without_team(db: Connection, tournament: Tournament, most: int) -> list[int]:
    """Players whose roles are still to be read."""
    query = f"""SELECT DISTINCT user_id FROM tournament_scores
        WHERE tournament_id = :tournament AND role_id IS NULL AND {_TEAMED} LIMIT :most"""
    return [user_id for (user_id,) in db.execute(query, _values(tournament, most=most))]


def note_roles(
    db: Connection, tournament: Tournament, user_id: int, role_ids: Collection[int]
) -> None:
    query = f"UPDATE tournament_scores SET role_id = :role WHERE {_THEIRS} AND role_id IS NULL"
    db.execute(query, _values(tournament, user=user_id, role=_team_of(db, tournament, role_ids)))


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


personal.declare(
    personal.Fact(
        key="tournament_days",
        order=150,
        query="""SELECT tournaments.name AS tournament, date, game, points, aces, played,
            teams.name AS team, CAST(nullif(scores.role_id, 0) AS TEXT) AS role_id,
            (SELECT number FROM puzzles WHERE puzzles.id = puzzle_id) AS number
            FROM tournament_scores AS scores
            JOIN tournaments ON tournaments.id = scores.tournament_id
            LEFT JOIN teams
                ON teams.tournament_id = tournaments.id AND teams.role_id = scores.role_id
            WHERE scores.guild_id = :guild AND user_id = :user
            ORDER BY date, game, tournaments.id""",
        erase=(keep_unnamed, f"DELETE FROM tournament_scores WHERE {personal.THEIRS}"),
        erase_first=True,
        remains=Message(
            "Your points stay in your team's total and in finished tournaments, with no name."
        ),
    )
)
