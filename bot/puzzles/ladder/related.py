"""Ladders between words that belong together, such as BREAD and FLOUR."""

from collections.abc import Mapping
from functools import cache
from random import Random
from typing import NamedTuple

from bot.puzzles.budget import rationed
from bot.puzzles.game import Order, Puzzle, Route
from bot.puzzles.ladder.effort import effort
from bot.puzzles.ladder.search import commonest_route, shortest_layers
from bot.puzzles.ladder.standards import BANDS, RELATED_EFFORTS, over_caps
from bot.puzzles.lexicon import Lexicon
from bot.words.bundled import related_pairs


class _Rating(NamedTuple):
    route: Route = ()
    """Empty if the pair makes no fair ladder."""
    effort: float = 0
    bytes: int = 400


@cache
def pairs() -> Mapping[str, tuple[str, str]]:
    return {Puzzle("ladder", start, goal, 0).key: (start, goal) for start, goal in related_pairs()}


def generate(lexicon: Lexicon, order: Order, rng: Random) -> Puzzle | None:
    # The same letters mean something else in another language.
    if lexicon.spelling.language not in ("en", None):
        return None
    unused = [
        ends
        for key, ends in pairs().items()
        if len(ends[0]) == lexicon.length and key not in order.used
        if order.reserved.isdisjoint(ends)
    ]
    rng.shuffle(unused)
    for ends in rationed(unused):
        # The shared list's ratings serve every server, and rule out most pairs.
        if _suits(lexicon.shared.derived(_rate, *ends), order):
            rating = lexicon.derived(_rate, *ends)
            if _suits(rating, order):
                return Puzzle("ladder", *ends, len(rating.route) - 1)
    return None


def _suits(rating: _Rating, order: Order) -> bool:
    if len(rating.route) - 1 not in BANDS[order.difficulty].pars:
        return False
    efforts = RELATED_EFFORTS[order.difficulty]
    return not (
        order.ideal and (efforts.gap(rating.effort) or over_caps(order.recent, rating.route))
    )


def _rate(lexicon: Lexicon, start: str, goal: str) -> _Rating:
    if not (lexicon.is_common(start) and lexicon.is_common(goal)):
        return _Rating()
    layers = shortest_layers(lexicon.graph, start, goal, max_moves=BANDS["hard"].pars[-1])
    route = commonest_route(lexicon, layers) if layers else ()
    if not route or not all(map(lexicon.is_common, route)):
        return _Rating()
    return _Rating(route, effort(lexicon, start, goal))
