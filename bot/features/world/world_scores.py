"""Everyone's standing on a shared series, kept exact as each result comes and goes."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from itertools import product
from operator import add, sub
from typing import NamedTuple

from bot.core.days.puzzles import StoredPuzzle
from bot.core.results.results import Result, ResultChange
from bot.core.servers import personal, series
from bot.db.connection import Connection

BOTH = "both"
Merit = tuple[int, int]
"""Points, then the tiebreak: slips counted downwards for a day, and aces for anything longer."""


class Periods(NamedTuple):
    """The keys of the periods that a date falls in."""

    today: str
    week: str
    month: str
    all: str = "all"


class Contest(NamedTuple):
    series_id: int
    period: str
    game: str


class _Gain(NamedTuple):
    """What a result adds to its player's sums."""

    points: int = 0
    slips: int = 0
    aces: int = 0
    played: int = 0
    at_par: int = 0


class ParCount(NamedTuple):
    at_par: int
    players: int


_Score = tuple[str, str, int, int, int, int]
"""A player's period, game, points, tiebreak, results, and results at par."""
_Move = tuple[int, _Score, int]
"""In a series, a player comes to a score (1) or leaves it (-1)."""

_SCORES = """SELECT period, game, points, tiebreak, played, at_par FROM world_scores
    WHERE series_id = ?1 AND user_id = ?2"""
# A last row with no period says that they have joined the world table.
_TOUCHED = f"""{_SCORES} AND period IN (?3, ?4, ?5, ?6) AND game IN (?7, '{BOTH}')
    UNION ALL SELECT '', '', 0, 0, 0, 0 FROM players WHERE user_id = ?2 AND in_world = 1"""
_COUNT = """INSERT INTO world_counts VALUES (?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (series_id, period, game, points, tiebreak) DO UPDATE SET
        players = world_counts.players + excluded.players,
        at_par = world_counts.at_par + excluded.at_par"""
_DROP_EMPTY = "DELETE FROM world_counts WHERE players = 0"
_GAINS = ", ".join(
    f"(?1, ?2, {period}, {game}, ?8, {tiebreak}, ?11, ?12, ?13)"
    for period, tiebreak in (("?3", "-?9"), ("?4", "?10"), ("?5", "?10"), ("?6", "?10"))
    for game in ("?7", f"'{BOTH}'")
)
_ADD = f"""INSERT INTO world_scores VALUES {_GAINS}
    ON CONFLICT (series_id, user_id, period, game) DO UPDATE SET
        points = world_scores.points + excluded.points,
        tiebreak = world_scores.tiebreak + excluded.tiebreak,
        played = world_scores.played + excluded.played,
        at_par = world_scores.at_par + excluded.at_par"""
_IN_CONTEST = "series_id = ? AND period = ? AND game = ?"


@lru_cache(maxsize=8)
def periods_of(iso_date: str) -> Periods:
    year, week, _ = date.fromisoformat(iso_date).isocalendar()
    return Periods(iso_date, f"{year}-W{week:02}", iso_date[:7])


def _gain(puzzle: StoredPuzzle, result: Result | None) -> _Gain:
    if not result:
        return _Gain()
    return _Gain(result.points, result.slips, result.ace, 1, result.moves == puzzle.par)


def tally(db: Connection, change: ResultChange) -> None:
    puzzle, user_id = change.puzzle, change.user_id
    if not series.is_shared(puzzle.series_id):
        return
    old, new = _gain(puzzle, change.old), _gain(puzzle, change.new)
    assert puzzle.date
    series_id, periods = puzzle.series_id, periods_of(puzzle.date)
    touched = (series_id, user_id, *periods, puzzle.game)
    points, slips, aces, played, at_par = gain = tuple(map(sub, new, old))
    stored = {row[:2]: row for row in db.execute(_TOUCHED, touched)}
    db.execute(_ADD, (*touched, *gain, int(("", "") in stored)))
    moves: list[_Move] = []
    for contest in product(periods, (puzzle.game, BOTH)):
        sums = points, -slips if contest[0] == puzzle.date else aces, played, at_par
        if before := stored.get(contest):
            moves.append((series_id, before, -1))
            sums = tuple(map(add, before[2:], sums))
        moves.append((series_id, contest + sums, 1))
    db.at_commit(_count, moves)


def _count(db: Connection, moves: list[_Move]) -> None:
    """In order, so that two processes can't deadlock on these rows."""
    changes: defaultdict[tuple[int, str, str, int, int], list[int]] = defaultdict(lambda: [0, 0])
    for series_id, (period, game, points, tiebreak, played, at_par), sign in moves:
        if played:
            change = changes[series_id, period, game, points, tiebreak]
            change[0] += sign
            change[1] += sign * at_par
    db.executemany(_COUNT, sorted((*score, *change) for score, change in changes.items()))
    if any(players <= 0 for players, _ in changes.values()):
        db.execute(_DROP_EMPTY)


def forget(db: Connection, series_id: int, user_id: int) -> None:
    whose = (series_id, user_id)
    db.at_commit(_count, [(series_id, row, -1) for row in db.execute(_SCORES, whose)])
    db.execute("DELETE FROM world_scores WHERE series_id = ? AND user_id = ?", whose)


def join(db: Connection, user_id: int, name: str) -> None:
    """Also follows a rename."""
    db.execute(
        """INSERT INTO players (user_id, name, in_world, named_after)
        VALUES (?, ?, 1, (SELECT coalesce(max(id), 0) FROM puzzles))
        ON CONFLICT (user_id) DO UPDATE
        SET name = excluded.name, in_world = 1, named_after = excluded.named_after
        WHERE players.in_world = 0 OR players.name != excluded.name""",
        (user_id, name),
    )
    _mark_scores(db, user_id, 1)


def leave(db: Connection, user_id: int) -> None:
    query = "UPDATE players SET name = NULL, in_world = 0, named_after = 0 WHERE user_id = ?"
    db.execute(query, (user_id,))
    _mark_scores(db, user_id, 0)


def leave_all(db: Connection) -> None:
    db.execute("UPDATE players SET name = NULL, in_world = 0, named_after = 0 WHERE in_world = 1")
    db.execute("UPDATE world_scores SET in_world = 0 WHERE in_world = 1")


def _mark_scores(db: Connection, user_id: int, in_world: int) -> None:
    query = """UPDATE world_scores SET in_world = ?1 WHERE in_world != ?1 AND user_id = ?2
        AND series_id IN (SELECT id FROM series WHERE id < 0)"""
    db.execute(query, (in_world, user_id))


def name_of(db: Connection, user_id: int) -> str | None:
    """None unless they have joined the world table."""
    query = "SELECT name FROM players WHERE user_id = ? AND in_world = 1"
    return next((name for (name,) in db.execute(query, (user_id,)).fetchall()), None)


class Leader(NamedTuple):
    user_id: int
    name: str
    named_after: int
    merit: Merit


def leaders(db: Connection, contest: Contest, most: int) -> list[Leader]:
    """The best of those who have joined the world table."""
    query = f"""SELECT players.user_id, name, named_after, points, tiebreak
        FROM world_scores AS scores CROSS JOIN players
        WHERE {_IN_CONTEST} AND scores.in_world = 1 AND played > 0
            AND players.user_id = scores.user_id AND players.in_world = 1
        ORDER BY points DESC, tiebreak DESC, scores.user_id LIMIT ?"""
    return [
        Leader(user_id, name, named_after, (points, tiebreak))
        for user_id, name, named_after, points, tiebreak in db.execute(query, (*contest, most))
    ]


def merit_of(db: Connection, contest: Contest, user_id: int) -> Merit | None:
    query = f"""SELECT points, tiebreak FROM world_scores
        WHERE {_IN_CONTEST} AND user_id = ? AND played > 0"""
    merit: Merit | None = db.execute(query, (*contest, user_id)).fetchone()
    return merit


class Census(NamedTuple):
    size: int
    ranks: dict[Merit, int]
    behind: dict[Merit, int]
    """How many players did worse."""


def census(db: Connection, contest: Contest, merits: Iterable[Merit]) -> Census:
    """Where these scores stand among everyone's. It passes through the counts once, best first."""
    total = f"SELECT coalesce(sum(players), 0) FROM world_counts WHERE {_IN_CONTEST}"

    def count(condition: str, *values: int) -> int:
        return int(db.execute(f"{total} AND {condition}", (*contest, *values)).fetchone()[0])

    ranks, level_or_ahead = {}, {}
    passed, ceiling = 0, 1 << 62
    best_first = sorted(set(merits), reverse=True)
    for merit in best_first:
        points, tiebreak = merit
        passed += count("points > ? AND points <= ?", points, ceiling)
        ceiling = points
        ranks[merit] = 1 + passed + count("points = ? AND tiebreak > ?", points, tiebreak)
        level_or_ahead[merit] = passed + count("points = ? AND tiebreak >= ?", points, tiebreak)
    size = passed + count("points <= ?", ceiling)
    return Census(size, ranks, {merit: size - level_or_ahead[merit] for merit in best_first})


def par_count(db: Connection, original: StoredPuzzle) -> ParCount:
    query = f"""SELECT coalesce(sum(at_par), 0), coalesce(sum(players), 0)
        FROM world_counts WHERE {_IN_CONTEST}"""
    contest = (original.series_id, original.date, original.game)
    return ParCount(*db.execute(query, contest).fetchone())


personal.declare(
    personal.Fact(
        key="world_scores",
        order=230,
        scope=personal.Scope.SHARED,
        query=f"""SELECT period, game, points, tiebreak, played, at_par, in_world
            FROM world_scores WHERE {personal.THEIRS_IN_SERIES} ORDER BY period, game""",
        erase=(lambda db, series_id, user_id, _: forget(db, series_id, user_id),),
    ),
    personal.Fact(
        key="world_profile",
        order=240,
        scope=personal.Scope.PERSON,
        query="""SELECT name, in_world, named_after AS name_seen_after_puzzle
            FROM players WHERE user_id = :user""",
        erase=("DELETE FROM players WHERE user_id = :user",),
        people="SELECT user_id FROM players",
    ),
)
