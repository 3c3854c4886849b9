"""What follows a finished daily: the streak, how others are doing, and the day's other game."""

from typing import NamedTuple

from bot.core.days.puzzles import StoredPuzzle
from bot.core.results import streaks, turnout
from bot.core.results.turnout import Turnout
from bot.db.connection import Connection
from bot.puzzles.scoring import Streak


class Outlook(NamedTuple):
    streak: Streak
    turnout: Turnout
    next_game: str | None
    """One of the day's games that they have yet to finish or give up."""


_THEIRS = "puzzle_id = coalesce(original_id, id) AND user_id = ?4"
_QUERY = f"""SELECT players, at_par, (SELECT min(game) FROM puzzles
        WHERE series_id = ?2 AND mode = 'daily' AND replaced = 0 AND number = ?5 AND id != ?1
            AND NOT EXISTS (SELECT 1 FROM results WHERE {_THEIRS})
            AND NOT EXISTS (SELECT 1 FROM boards WHERE {_THEIRS} AND final = 1))
    FROM ({turnout.QUERY}) AS turnout"""


def of(db: Connection, daily: StoredPuzzle, user_id: int, now: float) -> Outlook:
    values = (daily.id, daily.series_id, daily.par, user_id, daily.number)
    players, at_par, next_game = db.execute(_QUERY, values).fetchone()
    return Outlook(
        streaks.of(db, daily.series_id, user_id, now),
        turnout.with_uncommitted(db, daily, players, at_par),
        next_game,
    )
