"""What to ask a game for first, when the puzzle is a daily."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from bot.puzzles.game import Game, Order

# Three days in seven, nearly. The cycle is no whole number of weeks, so every weekday is reached.
_RELATED_DAYS, _CYCLE = 7, 16
# One length may have run out of fresh words, so each has short tries until one of them succeeds.
_ROUNDS = 8

Attempt = tuple[int, Order]
"""A length of word, and what to ask for at it."""


def first_choices(
    game: Game, order: Order, length: int | None, number: int, rng: Random
) -> Iterator[Attempt]:
    """For day `number`. Each gives a puzzle as good as it asks for, or nothing."""
    ideal = replace(order, ideal=True)
    if number * _RELATED_DAYS % _CYCLE < _RELATED_DAYS:
        yield from related_choices(game, ideal, length, rng)
    usual = game.bands[order.difficulty].lengths
    if not length and len(usual) > 1:
        yield from ((size, ideal) for size in rng.sample(usual, len(usual)) * _ROUNDS)
        # Nor should one length pass the caps, or leave the band, while another needn't.
        for firm in (replace(order, firm_on="caps"), replace(order, firm_on="par")):
            yield from ((size, firm) for size in rng.sample(usual, len(usual)))


def related_choices(game: Game, order: Order, length: int | None, rng: Random) -> Iterator[Attempt]:
    """The more unused pairs a length has, the likelier it is to come first."""
    sizes = [len(start) for key, (start, _) in game.related().items() if key not in order.used]
    while sizes:
        size = rng.choice(sizes)
        if length in (None, size):
            yield size, replace(order, related=True)
        sizes = [other for other in sizes if other != size]
