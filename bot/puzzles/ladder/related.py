"""Ladders between words that belong together, such as BREAD and FLOUR."""

from collections.abc import Mapping
from functools import cache, partial
from random import Random

from bot.puzzles.budget import rationed
from bot.puzzles.game import Order, Puzzle, Route
from bot.puzzles.ladder import overlap
from bot.puzzles.ladder.effort import effort
from bot.puzzles.ladder.search import shortest_routes
from bot.puzzles.ladder.standards import BANDS, RELATED_EFFORTS, over_caps
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.tables import kept
from bot.words.bundled import related_pairs

_BYTES_OF_A_RATING = 300


class _Ratings:
    """Each is worked out when first asked for."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.route = cache(partial(_fair_route, lexicon))
        self.effort = cache(partial(effort, lexicon))
        self.bytes = lexicon.bytes + len(pairs()) * _BYTES_OF_A_RATING

    def suit(self, order: Order, ends: tuple[str, str]) -> bool:
        route, efforts = self.route(*ends), RELATED_EFFORTS[order.difficulty]
        if len(route) - 1 not in BANDS[order.difficulty].pars:
            return False
        return not (
            order.ideal and (over_caps(order.recent, route) or efforts.gap(self.effort(*ends)))
        )


_ratings = kept(_Ratings)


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
    # The unedited list's ratings serve every server, and rule out most pairs.
    listed, own = _ratings(Lexicon(lexicon.words)), _ratings(lexicon)
    for ends in rationed(unused):
        if listed.suit(order, ends) and own.suit(order, ends):
            puzzle = Puzzle("ladder", *ends, len(own.route(*ends)) - 1)
            if not (order.ideal and overlap.repeats(puzzle, lexicon, order.neighbours)):
                return puzzle
    return None


def _fair_route(lexicon: Lexicon, start: str, goal: str) -> Route:
    """Empty if the pair makes no fair ladder."""
    if not (lexicon.is_common(start) and lexicon.is_common(goal)):
        return ()
    routes = shortest_routes(lexicon.graph, start, goal, max_moves=BANDS["hard"].pars[-1])
    route = routes.commonest() if routes else ()
    return route if all(map(lexicon.is_common, route)) else ()
