"""What happened on a day that has closed."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.core.days import days, puzzles, revisions, secrets
from bot.core.days.days import Day
from bot.core.days.puzzles import StoredPuzzle
from bot.core.play import sweeps
from bot.core.results import names, results, standings
from bot.core.results.names import PublicName
from bot.core.results.results import Result
from bot.core.runtime import Runtime
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.puzzles.game import Puzzle, Route
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.scoring import streak
from bot.words.meanings import Band, Meaning, least_known

_WORDS_EXPLAINED = 2


@dataclass(frozen=True)
class Outcome:
    """One game's day, with each ranked result under its player's public name."""

    puzzle: StoredPuzzle
    lexicon: Lexicon
    results: list[tuple[PublicName, Result]]
    blocked: frozenset[str]
    open_again: bool
    """A small dictionary has brought the same puzzle round, so nothing may be revealed."""
    only_unranked: bool = False
    """Only its setter or banned members played."""
    solution: tuple[str, ...] = ()
    par_answers: int = 0
    meanings: tuple[Meaning, ...] = ()
    sweep: tuple[str, ...] = ()
    """What there was to find."""

    @property
    def sweepers(self) -> list[PublicName]:
        return [name for name, result in self.results if result.swept]

    @property
    def has_blocked_end(self) -> bool:
        return not self.puzzle.ends.isdisjoint(self.blocked)

    @property
    def top_points(self) -> int:
        return max((result.points for _, result in self.results), default=0)

    @property
    def leaders(self) -> list[tuple[PublicName, Result]]:
        """Those with the most points, if anyone scored."""
        top = self.top_points
        return [(name, result) for name, result in self.results if top and result.points == top]

    @property
    def crowned(self) -> list[tuple[PublicName, Result]]:
        fewest = min((result.slips for _, result in self.leaders), default=0)
        return [(name, result) for name, result in self.leaders if result.slips == fewest]

    @property
    def aces(self) -> int:
        return sum(result.ace for _, result in self.results)

    @property
    def over_par(self) -> Counter[int | None]:
        """How many finished each number of moves over par. None is for those who gave up."""
        par = self.puzzle.par
        return Counter(r.moves - par if r.moves else None for _, r in self.results)

    @property
    def routes(self) -> dict[Route, list[PublicName]]:
        takers: dict[Route, list[PublicName]] = {}
        for name, result in self.results:
            if result.moves:
                takers.setdefault(result.route, []).append(name)
        return takers


@dataclass(frozen=True)
class Recap:
    day: Day
    players: int
    server_streak: int
    outcomes: list[Outcome]


async def of_day(runtime: Runtime, guild_id: int, number: int) -> Recap | None:
    now = runtime.now()
    dailies = await runtime.db.read(lambda db: puzzles.dailies(db, guild_id, number))
    lexicons = [await runtime.lexicons.lexicon_of(puzzle) for puzzle in dailies]
    scored = await runtime.db.read(
        lambda db: [results.ranked_of_puzzle(db, each.id) for each in dailies]
    )
    players = await names.of(runtime, guild_id, {r.user_id for each in scored for r in each})

    def gather(db: Connection) -> Recap | None:
        day, running = days.find(db, guild_id, number), secrets.within_reach(db, guild_id, now)
        outcomes = [
            Outcome(
                puzzle,
                lexicon,
                [(players[result.user_id], result) for result in played],
                revisions.blocked_now(db, guild_id, puzzle.list_id),
                any(other.ends == puzzle.ends for other in running),
                not played and results.exist(db, puzzle.id),
            )
            for puzzle, lexicon, played in zip(dailies, lexicons, scored, strict=True)
        ]
        if not day:
            return None
        finished = standings.server_finished_numbers(db, guild_id)
        run = streak(finished, days.excused_numbers(db, guild_id), number)
        return Recap(day, len(players), run.current, outcomes)

    recap = await runtime.db.read(gather)
    if not recap:
        return None
    return replace(recap, outcomes=[await _answered(runtime, each) for each in recap.outcomes])


async def _answered(runtime: Runtime, outcome: Outcome) -> Outcome:
    if outcome.open_again or outcome.has_blocked_end:
        return outcome
    puzzle = outcome.puzzle
    lexicon = await runtime.lexicons.lexicon_of(puzzle)
    try:
        solution, par_answers, meanings, sweep = await runtime.workers.in_background(
            puzzle.series_id, _answer, lexicon, puzzle.puzzle, outcome.blocked
        )
    except Refusal:
        return outcome  # Its line is full, which mustn't hold up the next post.
    sweep = sweeps.to_find(sweep, outcome.blocked)
    return replace(
        outcome, solution=solution, par_answers=par_answers, meanings=meanings, sweep=sweep
    )


def _answer(
    lexicon: Lexicon, puzzle: Puzzle, blocked: frozenset[str]
) -> tuple[tuple[str, ...], int, tuple[Meaning, ...], Collection[str]]:
    game = GAMES[puzzle.game]
    solution = game.solve(puzzle, lexicon, blocked)
    rarest = least_known(solution, lexicon.spelling, blocked, _WORDS_EXPLAINED)
    meanings = tuple(each for each in rarest if each.band <= Band.UNUSUAL)
    return solution, game.count_answers(puzzle, lexicon), meanings, game.sweep(puzzle, lexicon)
