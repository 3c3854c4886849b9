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
from bot.features.matches import entrants, matches
from bot.features.matches.entrants import Entrant, Field
from bot.features.matches.matches import CoopMove, Match
from bot.puzzles.game import Route
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.scoring import shared_ranks

ROWS_SHOWN = 10
# A ladder has room for everyone who is likely to help, so this list is a long one.
HELPERS_SHOWN = 30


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
        """Its top, best first. Equal results share a rank, however long they took."""
        top = self.field.top
        ranks = iter(
            shared_ranks((each.merit, each.slips) for each in top if each.merit is not None)
        )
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
            entrants.field(db, puzzle, ROWS_SHOWN),
            matches.last_move(db, puzzle.id),
            matches.movers(db, puzzle.id),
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
