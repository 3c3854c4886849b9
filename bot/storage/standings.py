"""Leaderboard and streak queries."""

from typing import NamedTuple

from bot.storage.database import Connection
from bot.storage.puzzles import StoredPuzzle
from bot.storage.table import column


class Score(NamedTuple):
    user_id: int
    name: str
    hidden: bool
    points: int
    played: int
    first_at_par: int


class Played(NamedTuple):
    number: int
    game: str
    par: int
    moves: int | None
    points: int


_RANKED = """SELECT s.user_id, name, hidden, points, played, first_at_par
    FROM ({}) AS s JOIN members ON members.guild_id = :guild AND members.user_id = s.user_id
    WHERE played > 0 ORDER BY points DESC, first_at_par DESC, name, s.user_id"""
_OF_PERIOD = _RANKED.format(
    """SELECT user_id, sum(points) AS points, sum(played) AS played,
        sum(first_at_par) AS first_at_par
    FROM totals WHERE guild_id = :guild AND period = :period AND game = coalesce(:game, game)
    GROUP BY user_id"""
)
# A week holds seven days at most, so only the newest numbers need looking at.
_OF_RECENT_DAYS = _RANKED.format(
    """SELECT user_id, sum(points) AS points, count(*) AS played,
        sum(first_at_par) AS first_at_par
    FROM puzzles CROSS JOIN results ON results.puzzle_id = puzzles.id
    WHERE puzzles.guild_id = :guild AND kind = 'daily' AND number > :latest - 7
        AND date >= :since AND game = coalesce(:game, game)
    GROUP BY user_id"""
)


def of_period(db: Connection, guild_id: int, period: str, game: str | None) -> list[Score]:
    rows = db.execute(_OF_PERIOD, {"guild": guild_id, "period": period, "game": game})
    return list(map(Score._make, rows))


def of_recent_days(
    db: Connection, guild_id: int, latest: int, since: str, game: str | None
) -> list[Score]:
    values = {"guild": guild_id, "latest": latest, "since": since, "game": game}
    return list(map(Score._make, db.execute(_OF_RECENT_DAYS, values)))


def finished_numbers(db: Connection, guild_id: int, user_id: int) -> set[int]:
    query = """SELECT number FROM results CROSS JOIN puzzles ON puzzles.id = puzzle_id
        WHERE results.guild_id = ?1 AND user_id = ?2 AND kind = 'daily' AND moves IS NOT NULL
        UNION SELECT number FROM streak_credits WHERE guild_id = ?1 AND user_id = ?2"""
    return set(column(db, query, guild_id, user_id))


def server_finished_numbers(db: Connection, guild_id: int) -> set[int]:
    query = """SELECT number FROM puzzles WHERE guild_id = ?1 AND kind = 'daily'
        AND EXISTS (SELECT 1 FROM results WHERE puzzle_id = puzzles.id AND moves IS NOT NULL)
        UNION SELECT number FROM streak_credits WHERE guild_id = ?1"""
    return set(column(db, query, guild_id))


def played_by(db: Connection, guild_id: int, user_id: int) -> list[Played]:
    query = """SELECT number, game, par, moves, points
        FROM results CROSS JOIN puzzles ON puzzles.id = puzzle_id
        WHERE results.guild_id = ? AND user_id = ? AND kind = 'daily'"""
    return list(map(Played._make, db.execute(query, (guild_id, user_id))))


def credit(db: Connection, puzzle: StoredPuzzle, user_id: int) -> None:
    db.execute(
        "INSERT INTO streak_credits VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        (puzzle.guild_id, user_id, puzzle.number, puzzle.game),
    )


def withdraw_credit(db: Connection, puzzle: StoredPuzzle, user_id: int) -> bool:
    query = """DELETE FROM streak_credits
        WHERE guild_id = ? AND user_id = ? AND number = ? AND game = ?"""
    return bool(db.execute(query, (puzzle.guild_id, user_id, puzzle.number, puzzle.game)).rowcount)
