"""Ratings of players and of classes of puzzle, by Weng and Lin's Bradley-Terry update."""

from math import log, sqrt
from typing import NamedTuple

from openskill.models import BradleyTerryFull

# As on Elo's scale, a lead of 400 points is odds of ten to one.
_POINTS_PER_LOG_ODDS = 400 / log(10)
# With the usual deviations, this lead wins two times in three.
_LEAD = 145
# Neither is ever taken as known for good: people improve, and a class's players change.
_LEAST_PLAYER_DEVIATION, _LEAST_CLASS_DEVIATION = 70.0, 30.0

# The default gamma slows the fall of a deviation, which only a game of many teams needs.
_model = BradleyTerryFull(beta=_POINTS_PER_LOG_ODDS / sqrt(2), tau=0, gamma=lambda *_: 1)


class Rating(NamedTuple):
    """By default, a new player's."""

    value: float = 1500.0
    deviation: float = 350.0
    """How far out the value may be. The larger it is, the more a result moves the value."""


def after(player: Rating, puzzle: Rating, *, won: bool) -> tuple[Rating, Rating]:
    """The player's rating and the class's, once the player has won or lost."""
    sides = [[_model.rating(*each)] for each in (player, puzzle)]
    [person], [kind] = _model.rate(sides, ranks=[0, 1] if won else [1, 0])
    return (
        Rating(person.mu, max(person.sigma, _LEAST_PLAYER_DEVIATION)),
        Rating(kind.mu, max(kind.sigma, _LEAST_CLASS_DEVIATION)),
    )


def suited_to(player: Rating) -> float:
    """The rating of a puzzle that they should win two times in three."""
    return player.value - _LEAD
