"""What to ask a game for first, when the puzzle is a daily."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from bot.puzzles.game import RULES, Game, Order, lengths_to_try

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
    if length:
        return
    sizes = lengths_to_try(game, order.difficulty, None, rng)
    if (usual := len(game.bands[order.difficulty].lengths)) > 1:
        yield from ((size, ideal) for size in sizes[:usual] * _ROUNDS)
    # No rule gives way at one length while another can keep it.
    for rule in RULES:
        firm = replace(order, firm_on=rule)
        yield from ((size, firm) for size in sizes)
        if rule == "caps":
            yield from ((size, replace(firm, thorough=True)) for size in sizes)


def related_choices(game: Game, order: Order, length: int | None, rng: Random) -> Iterator[Attempt]:
    """The more unused pairs a length has, the likelier it is to come first."""
    sizes = [len(start) for key, (start, _) in game.related().items() if key not in order.used]
    while sizes:
        size = rng.choice(sizes)
        if length in (None, size):
            yield size, replace(order, related=True)
        sizes = [other for other in sizes if other != size]
