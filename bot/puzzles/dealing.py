"""Making a puzzle near a player's level."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from bot.puzzles.classes import ClassRatings, PuzzleClass, class_of, first_rating
from bot.puzzles.dailies import Attempt
from bot.puzzles.game import Game, Order, Puzzle
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.rating import Rating, suited_to

# In points. Chance gives variety, and lets a class that is rated wrongly be played and put right.
_SCATTER = 100
_NEAR, _NEAR_ENOUGH = 80, 160
_DRAWS_OF_A_PAR = 4
_IDEAL_PARS = 2


class Dealer:
    """Stands in for `Game.generate`, for one puzzle. It pays no heed to an order's difficulty."""

    def __init__(
        self, game: Game, language: str | None, player: Rating, ratings: ClassRatings, rng: Random
    ) -> None:
        self._game, self._ratings = game, ratings
        self.dealt: dict[Puzzle, PuzzleClass] = {}
        """The class of each puzzle drawn, which is slow to work out."""
        kinds = [PuzzleClass(game.name, language or "", *grade) for grade in game.grades]
        values = [self._value(kind) for kind in kinds] or [player.value]
        # The very hardest class is rare, so those beyond it get any that is near it or above.
        self._top = max(values)
        self._level = max(min(suited_to(player), self._top - _NEAR), min(values))
        kinds.sort(key=lambda kind: self._miss(kind) + abs(rng.gauss(0, _SCATTER)))
        self._kinds = kinds

    def choices(self, order: Order) -> Iterator[Attempt]:
        """First for a puzzle near the level, and then for the nearest at any length."""
        usual = dict.fromkeys(kind.length for kind in self._kinds)
        yield from ((length, replace(order, ideal=True)) for length in usual)
        yield from ((length, order) for length in usual | dict.fromkeys(self._game.lengths))

    def generate(self, lexicon: Lexicon, order: Order, rng: Random) -> Puzzle | None:
        kinds = [kind for kind in self._kinds if kind.length == lexicon.length] or self._kinds
        if order.ideal:
            kinds = [kind for kind in kinds if self._miss(kind) < _NEAR_ENOUGH]
        pars = dict.fromkeys(kind.par for kind in kinds)
        for par in islice(pars, _IDEAL_PARS if order.ideal else None):
            if puzzle := self._nearest(lexicon, self._game.draw(lexicon, order, par, rng)):
                return puzzle
        return None

    def _nearest(self, lexicon: Lexicon, puzzles: Iterator[Puzzle]) -> Puzzle | None:
        """Of a few. A miss is no unfairness, since a puzzle is rated in its own class."""
        misses: dict[Puzzle, float] = {}
        for puzzle in islice(puzzles, _DRAWS_OF_A_PAR):
            self.dealt[puzzle] = class_of(self._game, puzzle, lexicon)
            misses[puzzle] = self._miss(self.dealt[puzzle])
            if misses[puzzle] <= _NEAR:
                break
        return min(misses, key=misses.__getitem__, default=None)

    def _value(self, kind: PuzzleClass) -> float:
        return (self._ratings.get(kind) or first_rating(kind)).value

    def _miss(self, kind: PuzzleClass) -> float:
        return abs(min(self._value(kind), self._top) - self._level)
