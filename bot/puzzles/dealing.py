"""Making a puzzle near a player's level."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import inf
from random import Random

from bot.puzzles.classes import ClassRatings, PuzzleClass, class_of, first_rating
from bot.puzzles.dailies import Attempt
from bot.puzzles.game import Game, Order, Puzzle
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.rating import Rating, suited_to

# In points. Chance gives variety, and lets a class that is rated wrongly be played and put right.
_SCATTER = 100
_NEAR, _NEAR_ENOUGH = 80, 160
_DRAWS_OF_A_PAR = 8
_IDEAL_PARS = 2


class Dealer:
    """Stands in for `Game.generate`, for one puzzle. It pays no heed to an order's difficulty."""

    def __init__(
        self, game: Game, language: str | None, player: Rating, ratings: ClassRatings, rng: Random
    ) -> None:
        self._game, self._ratings = game, ratings
        kinds = [PuzzleClass(game.name, language or "", *grade) for grade in game.grades]
        # A player beyond every class gets the nearest, with no search for better.
        values = [self._value(kind) for kind in kinds] or [player.value]
        self._level = min(max(suited_to(player), min(values)), max(values))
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
        best, least = None, _NEAR_ENOUGH if order.ideal else inf
        for par in islice(pars, _IDEAL_PARS if order.ideal else None):
            for puzzle in islice(self._game.draw(lexicon, order, par, rng), _DRAWS_OF_A_PAR):
                if (miss := self._miss(class_of(self._game, puzzle, lexicon))) < least:
                    best, least = puzzle, miss
                if least <= _NEAR:
                    break
            if best:
                break
        return best

    def _value(self, kind: PuzzleClass) -> float:
        return (self._ratings.get(kind) or first_rating(kind)).value

    def _miss(self, kind: PuzzleClass) -> float:
        return abs(self._value(kind) - self._level)
