"""Queries for looking back over one member's dailies."""

from bot.core.results.results import Result
from bot.db.connection import Connection
from bot.db.table import WORDS, column


def closed_dailies(db: Connection, guild_id: int, user_id: int, now: float) -> list[int]:
    """The ids of those on which the member has a result, struck or not. Newest first."""
    query = """SELECT id FROM puzzles
        WHERE series_id = ?1 AND mode = 'daily' AND replaced = 0 AND closes_at <= ?3 AND (
            EXISTS (SELECT 1 FROM results WHERE puzzle_id = puzzles.id AND user_id = ?2)
            OR EXISTS (SELECT 1 FROM voided_results WHERE puzzle_id = puzzles.id AND user_id = ?2))
        ORDER BY number DESC, game"""
    return column(db, query, guild_id, user_id, now)


def same_route(db: Connection, result: Result) -> list[tuple[int, float | None]]:
    """The others who finished by this route, struck or not, and when. Earliest first."""
    alike = "puzzle_id = ?1 AND user_id != ?2 AND route = ?3 AND moves IS NOT NULL"
    query = f"""SELECT user_id, finished_at FROM results WHERE {alike}
        UNION ALL SELECT user_id, finished_at FROM voided_results WHERE {alike}
        ORDER BY finished_at NULLS FIRST"""
    return list(db.execute(query, (result.puzzle_id, result.user_id, WORDS.dump(result.route))))
