"""The classes that puzzles are rated in. One puzzle is played too seldom to have its own rating."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from bot.puzzles.game import Game, Grade, Puzzle
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.rating import Rating

_FIRST_DEVIATION = 150.0


class PuzzleClass(NamedTuple):
    game: str
    language: str
    """Empty for a dictionary of no known language."""
    length: int
    par: int
    effort: int


ClassRatings = Mapping[PuzzleClass, Rating]
"""Those that results have moved."""


def class_of(game: Game, puzzle: Puzzle, lexicon: Lexicon) -> PuzzleClass:
    language, effort = lexicon.spelling.language or "", game.effort(puzzle, lexicon)
    return PuzzleClass(game.name, language, lexicon.length, puzzle.par, effort)


@cache
def first_rating(kind: PuzzleClass) -> Rating:
    """From the game's model of effort, for a class that has no result yet."""
    grade = Grade(kind.length, kind.par, kind.effort)
    return Rating(GAMES[kind.game].first_rating(grade), _FIRST_DEVIATION)
