"""Making a practice, race or co-op whose answer isn't part of an open daily's."""

from collections.abc import Sequence, Set
from dataclasses import replace
from random import Random

from bot.core.play.spoilers import runs_along
from bot.puzzles.game import Game, Order, Puzzle
from bot.puzzles.lexicon import Lexicon

_DRAWS, _MOST_DRAWS = 6, 60


def deal(
    game: Game,
    lexicon: Lexicon,
    order: Order,
    rng: Random,
    dailies: Sequence[tuple[Puzzle, Lexicon]],
) -> Puzzle | None:
    """One that shares no word with them if it can be found, or else one that shares no move."""
    secrets = [_answers(game, *each) for each in dailies]
    spare = None
    for draw in range(_MOST_DRAWS):
        if draw == _DRAWS:
            if spare:
                break
            # In a small dictionary, every long route may run through the daily's.
            order = replace(order, difficulty="easy")
        if not (puzzle := game.generate(lexicon, order, rng)):
            break
        if not secrets or _answers(game, puzzle, lexicon).isdisjoint(set().union(*secrets)):
            return puzzle
        solution = game.solve(puzzle, lexicon, frozenset())
        if puzzle.goal and not any(runs_along(solution, each) for each in secrets):
            spare = spare or puzzle
        order = replace(order, used={*order.used, puzzle.key})
    return spare


def _answers(game: Game, puzzle: Puzzle, lexicon: Lexicon) -> Set[str]:
    return game.waypoints(puzzle, lexicon) or set(game.solve(puzzle, lexicon, frozenset()))
