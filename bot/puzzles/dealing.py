"""Making a puzzle near a player's level."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from math import inf
from random import Random

from bot.puzzles.classes import ClassRatings, PuzzleClass, class_of, first_rating
from bot.puzzles.dailies import Attempt
from bot.puzzles.game import Game, Order, Puzzle
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.rating import Rating, suited_to

# In points. Chance gives variety, and lets a class that is rated wrongly be played and put right.
_SCATTER = 50
_NEAR, _NEAR_ENOUGH = 60, 150
_DRAWS_OF_A_PAR = 12
_PARS_TRIED = 2


@dataclass(frozen=True)
class Dealer:
    """Stands in for `Game.generate`. It pays no heed to an order's difficulty."""

    game: Game
    language: str
    level: float
    ratings: ClassRatings
    shapes: list[tuple[int, int]]
    """Lengths and pars, starting with those likeliest to suit."""

    @classmethod
    def of(
        cls, game: Game, language: str | None, player: Rating, ratings: ClassRatings, rng: Random
    ) -> "Dealer":
        dealer = cls(game, language or "", suited_to(player), ratings, [])
        kinds = [PuzzleClass(game.name, dealer.language, *grade) for grade in game.grades]
        kinds.sort(key=lambda kind: dealer._miss(kind) + abs(rng.gauss(0, 2 * _SCATTER)))
        return replace(dealer, shapes=list(dict.fromkeys((k.length, k.par) for k in kinds)))

    def choices(self, order: Order) -> Iterator[Attempt]:
        lengths = dict.fromkeys(length for length, _ in self.shapes)
        for each in (replace(order, ideal=True), order):
            yield from ((length, each) for length in lengths)

    def generate(self, lexicon: Lexicon, order: Order, rng: Random) -> Puzzle | None:
        best, least = None, _NEAR_ENOUGH if order.ideal else inf
        pars = [par for length, par in self.shapes if length == lexicon.length]
        for tried, par in enumerate(pars, 1):
            for puzzle in islice(self.game.draw(lexicon, order, par, rng), _DRAWS_OF_A_PAR):
                if (miss := self._miss(class_of(self.game, puzzle, lexicon))) < least:
                    best, least = puzzle, miss
                if least <= _NEAR:
                    return best
            if best or (order.ideal and tried == _PARS_TRIED):
                break
        return best

    def _miss(self, kind: PuzzleClass) -> float:
        return abs((self.ratings.get(kind) or first_rating(kind)).value - self.level)
