"""Leaderboard and streak queries."""

from typing import NamedTuple

from bot.core.days.days import Day
from bot.core.days.puzzles import StoredPuzzle
from bot.core.results.results import ALL_TIME, ranks
from bot.core.servers import personal
from bot.core.servers.bans import not_banned
from bot.core.servers.members import NAME_TO_SORT
from bot.db.connection import Connection
from bot.db.table import column


class Score(NamedTuple):
    user_id: int
    points: int
    tiebreak: int
    """Orders those with equal points. Higher is better, so slips count downwards."""

    @property
    def merit(self) -> tuple[int, int]:
        return self.points, self.tiebreak


class Played(NamedTuple):
    number: int
    game: str
    par: int
    moves: int | None
    points: int
    ace: bool
    seen_answer: bool


class Ranking(NamedTuple):
    size: int
    page: list[tuple[int, Score]]
    own: tuple[int, Score] | None


class Sums(NamedTuple):
    """A query for each player's totals over some days."""

    query: str
    values: dict[str, object]


_SCORES = f"""SELECT s.user_id, points, tiebreak, hidden, {NAME_TO_SORT} AS name
    FROM ({{}}) AS s JOIN members ON members.guild_id = :guild AND members.user_id = s.user_id"""
_FIELDS = ", ".join(Score._fields)
_BEST_FIRST = "ORDER BY points DESC, tiebreak DESC, hidden, name, user_id"
# Ranked in SQL, because fetching thousands of rows would hold the GIL against the event loop.
_RANKING = f"""WITH scores AS ({_SCORES}),
    counted AS (SELECT count(*) AS size FROM scores),
    shown AS (SELECT * FROM scores {_BEST_FIRST} LIMIT :rows
        OFFSET :rows * (SELECT CASE WHEN :page <= 0 OR size = 0 THEN 0
            WHEN :page < (size - 1) / :rows THEN :page ELSE (size - 1) / :rows END FROM counted))
    SELECT size, is_own, 1 + (SELECT count(*) FROM scores WHERE points >= chosen.points
        AND (points > chosen.points OR tiebreak > chosen.tiebreak)), {_FIELDS}
    FROM counted, (SELECT 0 AS is_own, * FROM shown
        UNION ALL SELECT 1, * FROM scores WHERE user_id = :viewer) AS chosen
    {_BEST_FIRST}"""
_TOTALS = f"""SELECT user_id, sum(points) AS points, sum(aces) AS tiebreak FROM totals
    WHERE series_id = :guild AND period = :period AND game = coalesce(:game, game) AND played > 0
    GROUP BY user_id HAVING {not_banned(":guild", "totals.user_id")}"""
# A week holds seven days at most, so only the newest numbers need looking at.
_RECENT = f"""SELECT user_id, sum(points) AS points, sum({{}}) AS tiebreak
    FROM puzzles CROSS JOIN results WHERE results.puzzle_id = puzzles.id
        AND puzzles.series_id = :guild AND mode = 'daily' AND number > :latest - 7
        AND date >= :since AND game = coalesce(:game, game) AND {ranks(":guild")}
    GROUP BY user_id"""


def day_sums(day: Day, game: str | None) -> Sums:
    # Not shown: SQL.
    return _recent_sums("-slips", day, day.date, game)


def week_sums(latest: Day, monday: str, game: str | None) -> Sums:
    return _recent_sums("ace", latest, monday, game)


def _recent_sums(tiebreak: str, latest: Day, since: str, game: str | None) -> Sums:
    values = {"guild": latest.series_id, "latest": latest.number, "since": since, "game": game}
    return Sums(_RECENT.format(tiebreak), values)


def period_sums(series_id: int, period: str, game: str | None) -> Sums:
    return Sums(_TOTALS, {"guild": series_id, "period": period, "game": game})


def of_month(db: Connection, series_id: int, month: str) -> list[Score]:
    """Everyone who scored, best first."""
    sums = period_sums(series_id, month, None)
    scores = _SCORES.format(sums.query)
    query = f"SELECT {_FIELDS} FROM ({scores}) AS scores WHERE points > 0 {_BEST_FIRST}"
    return list(map(Score._make, db.execute(query, sums.values)))


def ranking(db: Connection, sums: Sums, viewer_id: int, page: int, rows: int) -> Ranking:
    """The page nearest to the one asked for."""
    values = sums.values | {"viewer": viewer_id, "page": page, "rows": rows}
    found = db.execute(_RANKING.format(sums.query), values).fetchall()
    ranked = [(is_own, (rank, Score(*score))) for _, is_own, rank, *score in found]
    return Ranking(
        found[0][0] if found else 0,
        [row for is_own, row in ranked if not is_own],
        next((row for is_own, row in ranked if is_own), None),
    )


def server_finished_numbers(db: Connection, series_id: int) -> set[int]:
    counted = not_banned("?1", "user_id")
    query = f"""SELECT number FROM puzzles WHERE series_id = ?1 AND mode = 'daily'
        AND EXISTS (SELECT 1 FROM results WHERE puzzle_id = puzzles.id AND moves IS NOT NULL
            AND {counted})
        UNION SELECT number FROM streak_credits WHERE series_id = ?1 AND {counted}"""
    return set(column(db, query, series_id))


def played_by(db: Connection, series_id: int, user_id: int) -> list[Played]:
    query = """SELECT number, game, par, moves, points, ace, seen_answer
        FROM results CROSS JOIN puzzles WHERE puzzles.id = puzzle_id
        AND results.series_id = ? AND user_id = ? AND mode = 'daily'"""
    return list(map(Played._make, db.execute(query, (series_id, user_id))))


def months_scored(db: Connection, series_id: int, user_id: int) -> list[str]:
    query = """SELECT DISTINCT period FROM totals
        WHERE series_id = ? AND user_id = ? AND period != ? AND points > 0 ORDER BY period"""
    return column(db, query, series_id, user_id, ALL_TIME)


def credit(db: Connection, puzzle: StoredPuzzle, user_id: int) -> None:
    db.execute(
        "INSERT INTO streak_credits VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        (puzzle.series_id, user_id, puzzle.number, puzzle.game),
    )


def has_credit(db: Connection, puzzle: StoredPuzzle, user_id: int) -> bool:
    query = """SELECT 1 FROM streak_credits
        WHERE series_id = ? AND user_id = ? AND number = ? AND game = ?"""
    return bool(column(db, query, puzzle.series_id, user_id, puzzle.number, puzzle.game))


def withdraw_credit(db: Connection, puzzle: StoredPuzzle, user_id: int) -> bool:
    query = """DELETE FROM streak_credits
        WHERE series_id = ? AND user_id = ? AND number = ? AND game = ?"""
    return bool(db.execute(query, (puzzle.series_id, user_id, puzzle.number, puzzle.game)).rowcount)


personal.declare(
    personal.Fact(
        key="streak_credits",
        order=110,
        query=f"""SELECT number, game FROM streak_credits
            WHERE {personal.THEIRS_IN_SERIES} ORDER BY number, game""",
        erase=(f"DELETE FROM streak_credits WHERE {personal.THEIRS_IN_SERIES}",),
    )
)
