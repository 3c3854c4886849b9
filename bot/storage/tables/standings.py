"""Leaderboard and streak queries."""

from typing import NamedTuple

from bot.storage.connection import Connection
from bot.storage.table import column
from bot.storage.tables.puzzles import StoredPuzzle


class Score(NamedTuple):
    user_id: int
    points: int
    played: int
    first_at_par: int


class Played(NamedTuple):
    number: int
    game: str
    par: int
    moves: int | None
    points: int


class Ranking(NamedTuple):
    size: int
    page: list[tuple[int, Score]]
    own: tuple[int, Score] | None


class Sums(NamedTuple):
    """A query for each player's totals over some days."""

    query: str
    values: dict[str, object]


# A hidden player's place among equals must not depend on their name.
_SCORES = """SELECT s.user_id, points, played, first_at_par, hidden, iif(hidden, '', name) AS name
    FROM ({}) AS s JOIN members ON members.guild_id = :guild AND members.user_id = s.user_id
    WHERE played > 0"""
_FIELDS = ", ".join(Score._fields)
_BEST_FIRST = "ORDER BY points DESC, first_at_par DESC, hidden, name, user_id"
# Ranked here because fetching thousands of rows would keep the event loop from the interpreter.
_RANKING = f"""WITH scores AS ({_SCORES}),
    counted AS (SELECT count(*) AS size FROM scores),
    shown AS (SELECT * FROM scores {_BEST_FIRST} LIMIT :rows
        OFFSET :rows * max(0, min(:page, (SELECT (size - 1) / :rows FROM counted))))
    SELECT size, is_own, 1 + (SELECT count(*) FROM scores WHERE points > chosen.points), {_FIELDS}
    FROM counted, (SELECT 0 AS is_own, * FROM shown
        UNION ALL SELECT 1, * FROM scores WHERE user_id = :viewer) AS chosen
    {_BEST_FIRST}"""


def period_sums(guild_id: int, period: str, game: str | None) -> Sums:
    query = """SELECT user_id, sum(points) AS points, sum(played) AS played,
            sum(first_at_par) AS first_at_par
        FROM totals WHERE guild_id = :guild AND period = :period AND game = coalesce(:game, game)
        GROUP BY user_id"""
    return Sums(query, {"guild": guild_id, "period": period, "game": game})


def recent_sums(guild_id: int, latest: int, since: str, game: str | None) -> Sums:
    # A week holds seven days at most, so only the newest numbers need looking at.
    query = """SELECT user_id, sum(points) AS points, count(*) AS played,
            sum(first_at_par) AS first_at_par
        FROM puzzles CROSS JOIN results ON results.puzzle_id = puzzles.id
        WHERE puzzles.guild_id = :guild AND mode = 'daily' AND number > :latest - 7
            AND date >= :since AND game = coalesce(:game, game)
        GROUP BY user_id"""
    return Sums(query, {"guild": guild_id, "latest": latest, "since": since, "game": game})


def of_period(db: Connection, guild_id: int, period: str, game: str | None) -> list[Score]:
    sums = period_sums(guild_id, period, game)
    query = f"SELECT {_FIELDS} FROM ({_SCORES.format(sums.query)}) {_BEST_FIRST}"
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


def finished_numbers(db: Connection, guild_id: int, user_id: int) -> set[int]:
    query = """SELECT number FROM results CROSS JOIN puzzles ON puzzles.id = puzzle_id
        WHERE results.guild_id = ?1 AND user_id = ?2 AND mode = 'daily' AND moves IS NOT NULL
        UNION SELECT number FROM streak_credits WHERE guild_id = ?1 AND user_id = ?2"""
    return set(column(db, query, guild_id, user_id))


def server_finished_numbers(db: Connection, guild_id: int) -> set[int]:
    query = """SELECT number FROM puzzles WHERE guild_id = ?1 AND mode = 'daily'
        AND EXISTS (SELECT 1 FROM results WHERE puzzle_id = puzzles.id AND moves IS NOT NULL)
        UNION SELECT number FROM streak_credits WHERE guild_id = ?1"""
    return set(column(db, query, guild_id))


def played_by(db: Connection, guild_id: int, user_id: int) -> list[Played]:
    query = """SELECT number, game, par, moves, points
        FROM results CROSS JOIN puzzles ON puzzles.id = puzzle_id
        WHERE results.guild_id = ? AND user_id = ? AND mode = 'daily'"""
    return list(map(Played._make, db.execute(query, (guild_id, user_id))))


def has_begun(db: Connection, guild_id: int, user_id: int) -> bool:
    """Boards are kept only until a little after their puzzle closes."""
    query = """SELECT 1 FROM puzzles CROSS JOIN boards ON puzzle_id = id AND user_id = ?
        WHERE guild_id = ? AND mode = 'daily' AND NOT final"""
    return db.execute(query, (user_id, guild_id)).fetchone() is not None


def credit(db: Connection, puzzle: StoredPuzzle, user_id: int) -> None:
    db.execute(
        "INSERT INTO streak_credits VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        (puzzle.guild_id, user_id, puzzle.number, puzzle.game),
    )


def withdraw_credit(db: Connection, puzzle: StoredPuzzle, user_id: int) -> bool:
    query = """DELETE FROM streak_credits
        WHERE guild_id = ? AND user_id = ? AND number = ? AND game = ?"""
    return bool(db.execute(query, (puzzle.guild_id, user_id, puzzle.number, puzzle.game)).rowcount)
