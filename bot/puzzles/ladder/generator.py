"""Making fair ladders: those that common words alone solve at par."""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from typing import NamedTuple

from bot.puzzles.game import Order, Puzzle
from bot.puzzles.graph import differences
from bot.puzzles.ladder import related
from bot.puzzles.ladder.effort import effort
from bot.puzzles.ladder.reach import surveys
from bot.puzzles.ladder.search import Layers, commonest_route, layers_to
from bot.puzzles.ladder.standards import BANDS, EFFORTS, over_caps
from bot.puzzles.lexicon import Lexicon

SHORTEST_PAR = 2
# Links followed before a search settles for what it has. Counting work keeps seeds repeatable.
_GENERATING_BUDGET = 12_000_000
_IDEAL_BUDGET = 150_000
_COUNTING_BUDGET = 1_000_000
# Goals of one start mostly share a corridor, so a few speak for the rest.
_RATINGS_OF_A_PAR = 3
_GOALS_OF_A_PAR = 40
# Once it has a good ladder in the band, a search tries only so many more starts for a better.
_STARTS_FOR_EFFORT = 8
_STARTS_FOR_CAPS = 100


class _Miss(NamedTuple):
    """How a ladder falls short, the worst fault first."""

    par: float = 0
    unfit: bool = False
    """Too plain, or a related pair, which must not be used up."""
    caps: int = 0
    effort: float = 0


def generate(lexicon: Lexicon, order: Order, rng: Random) -> Puzzle | None:
    if order.related:
        return related.generate(lexicon, order, rng)
    band, budget = BANDS[order.difficulty], _IDEAL_BUDGET if order.ideal else _GENERATING_BUDGET
    # An ideal search starts as if it had found a ladder with the least of faults.
    best, best_miss, tries = None, _Miss(effort=inf) if order.ideal else _Miss(par=inf), 0

    def is_promising(start: str) -> bool:
        at_best = _Miss(caps=over_caps(order.recent, (start,)))
        return start not in order.reserved and at_best < best_miss

    starts = filter(is_promising, _shuffled(lexicon.sorted_ends, rng))
    for start, layers in surveys(lexicon, band, starts, budget, band_only=order.ideal):
        pars = list(range(SHORTEST_PAR, len(layers)))
        rng.shuffle(pars)
        for par in sorted(pars, key=band.gap):
            if _Miss(band.gap(par)) >= best_miss:
                break
            weighed = rated = 0
            for goal in _shuffled(sorted(layers[par] & lexicon.words.ends), rng):
                puzzle = Puzzle("ladder", start, goal, par)
                if puzzle.key in order.used or goal in order.reserved:
                    continue
                unfit = _too_plain(lexicon, order, layers, goal, par)
                miss = _Miss(band.gap(par), unfit or puzzle.key in related.pairs())
                if miss._replace(caps=over_caps(order.recent, (start, goal))) >= best_miss:
                    continue
                miss = _weigh(lexicon, order, layers_to(lexicon.graph, layers[:par], goal), miss)
                if not any(miss):
                    return puzzle
                if miss < best_miss:
                    best, best_miss = puzzle, miss
                weighed, rated = weighed + (not miss.unfit), rated + bool(miss.effort)
                if weighed == _GOALS_OF_A_PAR or rated == _RATINGS_OF_A_PAR:
                    break
        tries += best_miss < _Miss(unfit=True)
        if tries >= (_STARTS_FOR_CAPS if best_miss.caps else _STARTS_FOR_EFFORT):
            break
    return None if order.ideal else best


def _weigh(lexicon: Lexicon, order: Order, routes: Layers, miss: _Miss) -> _Miss:
    """Add the faults that are slow to find. Effort matters only where there is no other."""
    route = commonest_route(lexicon, routes)
    miss = miss._replace(caps=over_caps(order.recent, route))
    if any(miss):
        return miss
    return _Miss(effort=EFFORTS[order.difficulty].gap(effort(lexicon, route[0], route[-1])))


def count_puzzles(lexicon: Lexicon, order: Order, rng: Random, enough: float = inf) -> int:
    band = BANDS[order.difficulty]
    found = starts = 0
    for _, layers in surveys(lexicon, band, _shuffled(lexicon.sorted_ends, rng), _COUNTING_BUDGET):
        starts += 1
        found += sum(
            not _too_plain(lexicon, order, layers, goal, par)
            for par in band.pars
            if par < len(layers)
            for goal in layers[par] & lexicon.words.ends
        )
        # Each ladder is found from both of its ends.
        if found >= 2 * enough:
            break
    return round(found * len(lexicon.sorted_ends) / starts / 2) if starts else 0


def _too_plain(lexicon: Lexicon, order: Order, layers: Layers, goal: str, par: int) -> bool:
    """Above easy, a ladder needs a detour and a second common route."""
    if order.difficulty == "easy":
        return False
    (start,) = layers[0]
    if par <= len(differences(start, goal)):
        return True
    # A second route exists as soon as some step back from the goal offers a choice.
    word = goal
    for layer in layers[par - 1 : 0 : -1]:
        word, *others = layer.intersection(lexicon.graph[word])
        if others:
            return False
    return True


def _shuffled(words: Sequence[str], rng: Random) -> Iterator[str]:
    """A lazy Fisher-Yates shuffle: most searches stop after a few words."""
    moved: dict[int, int] = {}
    for last in range(len(words) - 1, -1, -1):
        pick = rng.randint(0, last)
        yield words[moved.get(pick, pick)]
        moved[pick] = moved.get(last, last)
