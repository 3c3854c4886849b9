"""Who is in a race or a challenge. Only the top of a table is fetched, however long it is."""

from typing import NamedTuple

from bot.core.days.puzzles import StoredPuzzle
from bot.core.servers.bans import not_banned
from bot.core.servers.members import NAME_TO_SORT
from bot.db.connection import Connection


class Entrant(NamedTuple):
    user_id: int
    merit: int | None
    """Higher is better. None for someone with no rank."""
    slips: int
    """They break a tie in a challenge, but not in a race."""
    moves: int | None
    points: int | None
    final: bool
    route: str | None

    @property
    def moves_so_far(self) -> int:
        return (self.route or "").count(" ")


class Field(NamedTuple):
    size: int
    winners: int
    """Of a race."""
    top: list[Entrant]


_RACERS = """SELECT user_id, -moves AS merit, 0 AS slips, moves, points, final, boards.route
    FROM (SELECT puzzle_id, user_id FROM boards WHERE puzzle_id = :puzzle
        UNION SELECT puzzle_id, user_id FROM results WHERE puzzle_id = :puzzle) AS racers
    LEFT JOIN boards USING (puzzle_id, user_id) LEFT JOIN results USING (puzzle_id, user_id)"""
_SOLVERS = """SELECT user_id, CASE WHEN seen_answer = 0 THEN points END AS merit,
        slips, moves, points, 0 AS final, NULL AS route
    FROM results WHERE puzzle_id = :puzzle AND moves IS NOT NULL"""
_TOP = f"""WITH field AS (SELECT entrant.*, hidden, {NAME_TO_SORT} AS name
        FROM ({{}}) AS entrant CROSS JOIN members
        WHERE guild_id = :guild AND members.user_id = entrant.user_id
            AND {not_banned(":guild", "entrant.user_id")})
    SELECT (SELECT count(*) FROM field),
        (SELECT count(*) FROM field WHERE merit = (SELECT max(merit) FROM field)),
        user_id, merit, slips, moves, points, final, route
    FROM field ORDER BY merit DESC NULLS LAST, slips, hidden, name, user_id LIMIT :rows"""


def field(db: Connection, puzzle: StoredPuzzle, rows: int) -> Field:
    query = _TOP.format(_RACERS if puzzle.mode.timed else _SOLVERS)
    values = {"puzzle": puzzle.id, "guild": puzzle.series_id, "rows": rows}
    found = db.execute(query, values).fetchall()
    size, winners = found[0][:2] if found else (0, 0)
    return Field(size, winners, [Entrant(*row[2:]) for row in found])


def all_done(db: Connection, race: StoredPuzzle) -> bool:
    """Whether everyone has reached par or given up."""
    query = """SELECT 1 FROM boards LEFT JOIN results USING (puzzle_id, user_id)
        WHERE puzzle_id = ? AND final = 0 AND coalesce(moves, -1) != ?"""
    return db.execute(query, (race.id, race.par)).fetchone() is None
