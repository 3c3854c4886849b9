"""How a server's day is going: how many have played, and who leads each game."""

from typing import NamedTuple

from bot.core.days import puzzles
from bot.core.days.days import Day
from bot.core.days.puzzles import StoredPuzzle
from bot.core.results import names, results
from bot.core.results.names import PublicName
from bot.core.runtime import Runtime
from bot.db.connection import Connection

_MOST_NAMED = 3


class Lead(NamedTuple):
    """Those with the most points on one game, and of them the fewest slips, as in the recap."""

    game: str
    points: int
    ace: bool
    tied: int
    user_ids: tuple[int, ...]
    """The first few to get there."""


class Progress(NamedTuple):
    players: int
    leads: list[Lead]
    called: dict[int, PublicName]

    @property
    def named(self) -> list[int]:
        return [user_id for user_id, name in self.called.items() if isinstance(name, str)]


NOTHING = Progress(0, [], {})


async def of_day(runtime: Runtime, day: Day) -> Progress:
    players, leads = await runtime.db.read_long(lambda db: count(db, day))
    user_ids = [each for lead in leads for each in lead.user_ids]
    called = await names.of(runtime, day.series_id, user_ids) if user_ids else {}
    return Progress(players, leads, called)


def count(db: Connection, day: Day) -> tuple[int, list[Lead]]:
    query = f"""SELECT count(DISTINCT user_id) FROM results WHERE {results.ranks("?1")}
        AND puzzle_id IN (SELECT id FROM puzzles
            WHERE series_id = ?1 AND mode = 'daily' AND number = ?2 AND replaced = 0)"""
    [players] = db.execute(query, (day.series_id, day.number)).fetchone()
    dailies = puzzles.dailies(db, day.series_id, day.number) if players else []
    return players, [lead for each in dailies if (lead := _lead(db, each))]


def _lead(db: Connection, puzzle: StoredPuzzle) -> Lead | None:
    query = f"""SELECT user_id, points, ace, count(*) OVER (PARTITION BY points, slips)
        FROM results WHERE puzzle_id = ?1 AND points > 0 AND {results.ranks("?2")}
        ORDER BY points DESC, slips, coalesce(finished_at, 0), user_id LIMIT {_MOST_NAMED}"""
    if not (rows := db.execute(query, (puzzle.id, puzzle.series_id)).fetchall()):
        return None
    _, points, ace, tied = rows[0]
    return Lead(puzzle.game, points, bool(ace), tied, tuple(row[0] for row in rows[:tied]))
