"""What the public message of a race, a co-op or a challenge shows."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.days import puzzles, revisions
from bot.core.days.puzzles import StoredPuzzle
from bot.core.generation import reserved_words
from bot.core.play import spoilers
from bot.core.results import names
from bot.core.results.names import PublicName, Unnamed
from bot.core.runtime import Runtime
from bot.core.servers.bans import not_banned
from bot.core.servers.members import NAME_TO_SORT
from bot.db.connection import Connection
from bot.features.matches import coop, matches
from bot.features.matches.coop import CoopMove
from bot.features.matches.matches import Match
from bot.puzzles.game import Route
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.scoring import shared_ranks

ROWS_SHOWN = 10
# A ladder has room for everyone who is likely to help, so this list is a long one.
HELPERS_SHOWN = 30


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
    finished_at: float | None
    """When a racer first reached `moves`, which breaks a tie. None if it isn't on record."""

    @property
    def moves_so_far(self) -> int:
        return (self.route or "").count(" ")


class Field(NamedTuple):
    size: int
    winners: int
    """Of a race."""
    top: list[Entrant]


_RACERS = """SELECT user_id, -moves AS merit, 0 AS slips, moves, points, final, boards.route,
        CASE WHEN moves IS NOT NULL THEN finished_at END AS finished_at
    FROM (SELECT puzzle_id, user_id FROM boards WHERE puzzle_id = :puzzle
        UNION SELECT puzzle_id, user_id FROM results WHERE puzzle_id = :puzzle) AS racers
    LEFT JOIN boards USING (puzzle_id, user_id) LEFT JOIN results USING (puzzle_id, user_id)"""
_SOLVERS = """SELECT user_id, CASE WHEN seen_answer = 0 THEN points END AS merit,
        slips, moves, points, 0 AS final, NULL AS route, CAST(NULL AS REAL) AS finished_at
    FROM results WHERE puzzle_id = :puzzle AND moves IS NOT NULL"""
# A finish with no time on record came before any that has one.
_TOP = f"""WITH field AS (SELECT entrant.*, coalesce(finished_at, 0) AS arrival,
            hidden, {NAME_TO_SORT} AS name
        FROM ({{}}) AS entrant CROSS JOIN members
        WHERE guild_id = :guild AND members.user_id = entrant.user_id
            AND {not_banned(":guild", "entrant.user_id")}),
        best AS (SELECT arrival FROM field WHERE merit = (SELECT max(merit) FROM field))
    SELECT (SELECT count(*) FROM field),
        (SELECT count(*) FROM best WHERE arrival = (SELECT min(arrival) FROM best)),
        user_id, merit, slips, moves, points, final, route, finished_at
    FROM field ORDER BY merit DESC NULLS LAST, slips, arrival, hidden, name, user_id LIMIT :rows"""


def _field(db: Connection, puzzle: StoredPuzzle, rows: int) -> Field:
    """Only the top of a table is fetched, however long it is."""
    query = _TOP.format(_RACERS if puzzle.mode.timed else _SOLVERS)
    values = {"puzzle": puzzle.id, "guild": puzzle.series_id, "rows": rows}
    found = db.execute(query, values).fetchall()
    size, winners = found[0][:2] if found else (0, 0)
    return Field(size, winners, [Entrant(*row[2:]) for row in found])


class Placing(NamedTuple):
    rank: int | None
    """None for someone who hasn't finished, or who set the puzzle."""
    name: PublicName
    entrant: Entrant


@dataclass(frozen=True)
class MatchSummary:
    puzzle: StoredPuzzle
    match: Match
    lexicon: Lexicon
    now: float
    field: Field
    last_move: CoopMove | None
    helpers: list[int | None]
    blocked: frozenset[str]
    public_names: dict[int, PublicName]
    solution: tuple[str, ...] = ()

    @property
    def is_over(self) -> bool:
        return not self.puzzle.is_open(self.now)

    @property
    def route(self) -> Route:
        return self.last_move.route if self.last_move else (self.puzzle.start,)

    @property
    def table(self) -> list[Placing]:
        """Its top, best first. Equal results share a rank."""
        top = self.field.top
        ranked = (each for each in top if each.merit is not None)
        ranks = iter(shared_ranks((each.merit, each.slips, each.finished_at) for each in ranked))
        return [Placing(next(ranks, None), self.name_of(each.user_id), each) for each in top]

    def name_of(self, user_id: int | None) -> PublicName:
        return self.public_names[user_id] if user_id else Unnamed.HIDDEN


async def of(runtime: Runtime, puzzle_id: int) -> MatchSummary | None:
    now = runtime.now()
    puzzle = await runtime.db.read(lambda db: puzzles.find(db, puzzle_id))
    if not puzzle:
        return None
    lexicon = await runtime.lexicons.lexicon_of(puzzle)
    summary = await runtime.db.read(
        lambda db: MatchSummary(
            puzzle,
            matches.of(db, puzzle.id),
            lexicon,
            now,
            _field(db, puzzle, ROWS_SHOWN),
            coop.last_move(db, puzzle.id),
            coop.movers(db, puzzle.id),
            revisions.blocked_now(db, puzzle.series_id, puzzle.list_id),
            {},
        )
    )
    shown = (
        puzzle.owner_id,
        summary.last_move.user_id if summary.last_move else None,
        *summary.helpers[:HELPERS_SHOWN],
        *(each.user_id for each in summary.field.top),
    )
    called = await names.of(runtime, puzzle.series_id, filter(None, shown))
    return replace(summary, public_names=called, solution=await _solution(runtime, summary))


async def _solution(runtime: Runtime, summary: MatchSummary) -> tuple[str, ...]:
    puzzle = summary.puzzle
    if not summary.is_over or puzzle.ends & (
        summary.blocked | await reserved_words(runtime, puzzle.series_id)
    ):
        return ()
    solve = GAMES[puzzle.game].solve
    solution = await runtime.workers.in_thread(
        puzzle.series_id, solve, puzzle.puzzle, summary.lexicon, summary.blocked
    )
    return () if await spoilers.gives_away(runtime, puzzle, solution) else solution
