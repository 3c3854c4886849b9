"""Counts of play in a run of days. No row that leaves here is about one person."""

from typing import NamedTuple

from bot.core.results import boards
from bot.db.connection import Connection


class Turnout(NamedTuple):
    """One day. A player who began both games counts once."""

    number: int
    began: int = 0
    new: int = 0
    """Had never begun a daily here before."""
    finished: int = 0
    """Solved at least one of the day's puzzles."""


class Outcomes(NamedTuple):
    """How the attempts at one game and difficulty ended."""

    game: str
    difficulty: str
    at_par: int
    over_par: int
    unsolved: int


_DAILIES = """puzzles.series_id = :guild AND mode = 'daily' AND replaced = 0
    AND number BETWEEN :first AND :last"""
# Until a day is wrapped up, boards and participants tell who began. Voided ones don't count.
_BEGUN = boards.with_participants(f"""SELECT number, user_id, 0
    FROM puzzles JOIN {{table}} ON puzzle_id = id WHERE {_DAILIES} AND {{under_way}}""")
_UNSOLVED = boards.with_participants(f"""SELECT game, difficulty, 0, 0, count(*)
    FROM puzzles JOIN {{table}} AS begun ON puzzle_id = id WHERE {_DAILIES} AND {{under_way}}
        AND NOT EXISTS (SELECT 1 FROM results WHERE puzzle_id = id AND user_id = begun.user_id)
    GROUP BY id""")
_ATTEMPTS = f"""
    SELECT number, user_id, CASE WHEN moves IS NULL THEN 0 ELSE 1 END AS solved
        FROM puzzles JOIN results ON puzzle_id = id WHERE {_DAILIES}
    UNION ALL SELECT number, user_id, 0
        FROM puzzles JOIN unfinished ON puzzle_id = id WHERE {_DAILIES}
    UNION ALL {_BEGUN}"""
_PLAYED_BEFORE = """EXISTS (SELECT 1 FROM {0} WHERE {0}.series_id = :guild
    AND {0}.user_id = seen.user_id AND EXISTS (SELECT 1 FROM puzzles
        WHERE id = {0}.puzzle_id AND mode = 'daily' AND number < :first))"""
_TURNOUT = f"""
    WITH visits AS (SELECT user_id, number, max(solved) AS solved
        FROM ({_ATTEMPTS}) AS attempts GROUP BY user_id, number),
    seen AS (SELECT user_id, min(number) AS number FROM visits GROUP BY user_id),
    arrivals AS (SELECT number, count(*) AS players FROM seen
        WHERE NOT {_PLAYED_BEFORE.format("results")} AND NOT {_PLAYED_BEFORE.format("unfinished")}
        GROUP BY number),
    counted AS (SELECT number, count(*) AS began, sum(solved) AS finished
        FROM visits GROUP BY number)
    SELECT number, began, coalesce(players, 0), finished
    FROM counted LEFT JOIN arrivals USING (number)"""
_OUTCOMES = f"""
    SELECT game, difficulty, sum(at_par), sum(solved - at_par), sum(begun - solved) FROM (
        SELECT game, difficulty, count(CASE WHEN moves <= par THEN 1 END) AS at_par,
            count(moves) AS solved, count(*) AS begun
        FROM puzzles JOIN results ON puzzle_id = id WHERE {_DAILIES} GROUP BY id
        UNION ALL SELECT game, difficulty, 0, 0, count(*)
        FROM puzzles JOIN unfinished ON puzzle_id = id WHERE {_DAILIES} GROUP BY id
        UNION ALL {_UNSOLVED}
    ) AS each_puzzle GROUP BY game, difficulty"""


def turnout(db: Connection, guild_id: int, first: int, last: int) -> list[Turnout]:
    """Every day from `first` to `last`, whether or not anyone played."""
    rows = db.execute(_TURNOUT, {"guild": guild_id, "first": first, "last": last})
    found = {row[0]: Turnout(*row) for row in rows}
    return [found.get(number, Turnout(number)) for number in range(first, last + 1)]


def outcomes(db: Connection, guild_id: int, first: int, last: int) -> list[Outcomes]:
    rows = db.execute(_OUTCOMES, {"guild": guild_id, "first": first, "last": last})
    return list(map(Outcomes._make, rows))


def players(db: Connection, guild_id: int, first: int, last: int) -> int:
    query = f"SELECT count(DISTINCT user_id) FROM ({_ATTEMPTS}) AS attempts"
    [count] = db.execute(query, {"guild": guild_id, "first": first, "last": last}).fetchone()
    return int(count)
