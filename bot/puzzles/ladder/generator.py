"""Making fair ladders: those that common words alone solve at par."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np

from bot.puzzles.budget import rationed
from bot.puzzles.game import Order, Puzzle
from bot.puzzles.graph import Flags, Graph, Numbers
from bot.puzzles.ladder import overlap, related
from bot.puzzles.ladder.effort import effort
from bot.puzzles.ladder.reach import Reach, spans
from bot.puzzles.ladder.standards import BANDS, EFFORTS, any_at_cap, over_caps
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shuffling import shuffled

SHORTEST_PAR = 2
# Words gone through before a search settles for what it has. Counting work keeps seeds repeatable.
_GENERATING_BUDGET = 1_000_000
_IDEAL_BUDGET, _FLAWLESS_BUDGET, _THOROUGH_BUDGET = 20_000, 200_000, 5_000_000
_COUNTING_BUDGET = 100_000
COST_OF_A_START = 500
# Goals of one start mostly share a corridor, so a few speak for the rest.
_RATINGS_OF_A_PAR = 3
_GOALS_OF_A_PAR = 40
# Once it has a good ladder in the band, a search tries only so many more starts for a better.
_STARTS_FOR_EFFORT = 20
_STARTS_FOR_OTHER_FAULTS = 200


class _Miss(NamedTuple):
    """How a ladder falls short, the worst fault first."""

    repeat: float = 0
    par: float = 0
    caps: float = 0
    unfit: bool = False
    """Too plain, or a related pair, which must not be used up."""
    effort: float = 0


_Found = tuple[_Miss, Puzzle | None]
_TOO_POOR = {
    "caps": _Miss(caps=1),
    "band": _Miss(caps=inf),
    "month": _Miss(par=inf),
    None: _Miss(repeat=inf),
}


def generate(lexicon: Lexicon, order: Order, rng: Random) -> Puzzle | None:
    if order.related:
        return related.generate(lexicon, order, rng)
    if order.thorough and not any_at_cap(order.recent):  # Something else is in the way.
        return None
    band, budget = BANDS[order.difficulty], _budget(order)
    # A search starts as if it had found a ladder that is just too poor.
    best, best_miss, tries = None, _Miss(effort=inf) if order.ideal else _TOO_POOR[order.firm_on], 0
    graph, most = lexicon.graph, band.pars[-1]
    known = spans(lexicon, most)
    alike = [each for each in order.neighbours if len(each.puzzle.start) == lexicon.length]
    order = replace(order, neighbours=alike)
    for number in starts(graph, rng):
        start = graph.words[number]
        if start in order.reserved or _Miss(caps=over_caps(order.recent, (start,))) >= best_miss:
            continue
        reach = None
        farthest, cost = known.get(number) or known.note(reach := Reach(graph, number, most))
        if _Miss(par=band.gap(farthest)) < best_miss:
            reach = reach or Reach(graph, number, most)
            best_miss, best = _best_from(lexicon, order, reach, rng, (best_miss, best))
            if not any(best_miss):
                return best
        # A start that is passed over costs the same, so that a seed repeats whatever is known.
        budget -= cost + COST_OF_A_START
        tries += best is not None and not (best_miss.repeat or best_miss.par)
        patience = _STARTS_FOR_EFFORT if best_miss.effort else _STARTS_FOR_OTHER_FAULTS
        if budget <= 0 or tries >= patience:
            break
    return None if order.ideal else best


def _budget(order: Order) -> int:
    if order.ideal:
        return _IDEAL_BUDGET
    if order.firm_on == "caps":
        return _THOROUGH_BUDGET if order.thorough else _FLAWLESS_BUDGET
    return _GENERATING_BUDGET


def _best_from(lexicon: Lexicon, order: Order, reach: Reach, rng: Random, best: _Found) -> _Found:
    gap, pars = BANDS[order.difficulty].gap, list(range(SHORTEST_PAR, len(reach.at)))
    rng.shuffle(pars)
    for par in sorted(pars, key=gap):
        if _Miss(par=gap(par)) < best[0]:
            best = _best_at(lexicon, order, reach, par, rng, best)
    return best


def _best_at(
    lexicon: Lexicon, order: Order, reach: Reach, par: int, rng: Random, best: _Found
) -> _Found:
    """The best so far, once some goals at this par are weighed. Slow checks come last."""
    graph, recent = lexicon.graph, order.recent
    start, gap, weighed, rated = graph.words[reach.start], BANDS[order.difficulty].gap(par), 0, 0
    goals, plain = _goals(graph, order, reach, par)
    # In a dense list every goal may be too plain, and then one is as good as the rest.
    least = _Miss(par=gap, unfit=bool(plain.all()))
    for pick in shuffled(len(goals), rng):
        if least >= best[0]:
            break
        goal = graph.words[goals.item(pick)]
        caps = over_caps(recent, (start, goal))
        puzzle = Puzzle("ladder", start, goal, par)
        unfit = puzzle.key in related.pairs() or plain.item(pick)
        miss = _Miss(0, gap, caps, unfit)
        if goal in order.reserved or puzzle.key in order.used or miss >= best[0]:
            continue
        route = reach.routes(goals.item(pick), par).commonest()
        miss = _Miss(
            overlap.of_route(route, order.neighbours), gap, over_caps(recent, route), unfit
        )
        if not any(miss):
            miss = _Miss(effort=EFFORTS[order.difficulty].gap(effort(lexicon, start, goal)))
        if miss < best[0]:
            along = overlap.of_par_routes(puzzle, lexicon, order.neighbours)
            miss = miss._replace(repeat=max(miss.repeat, along))
        if miss < best[0]:
            best = miss, puzzle
        weighed, rated = weighed + 1, rated + bool(miss.effort)
        if not any(miss) or weighed == _GOALS_OF_A_PAR or rated == _RATINGS_OF_A_PAR:
            break
    return best


def count_puzzles(lexicon: Lexicon, order: Order, rng: Random, enough: float = inf) -> int:
    graph, pars = lexicon.graph, BANDS[order.difficulty].pars
    found = tried = spent = 0
    for start in starts(graph, rng):
        reach = Reach(graph, start, pars[-1])
        tried, spent = tried + 1, spent + reach.cost + COST_OF_A_START
        for par in range(pars[0], len(reach.at)):
            found += int(np.count_nonzero(~_goals(graph, order, reach, par)[1]))
        # Each ladder is found from both of its ends.
        if found >= 2 * enough or spent >= _COUNTING_BUDGET:
            break
    return round(found * int(np.count_nonzero(graph.ends)) / tried / 2) if tried else 0


def starts(graph: Graph, rng: Random) -> Iterable[int]:
    ends = np.flatnonzero(graph.ends)
    return rationed(map(ends.item, shuffled(len(ends), rng)))


def _goals(graph: Graph, order: Order, reach: Reach, par: int) -> tuple[Numbers, Flags]:
    """Those at this par, and whether each is too plain. For an easy ladder none is."""
    are_ends = graph.ends[reach.at[par]]
    goals = reach.at[par][are_ends]
    if order.difficulty == "easy" or not len(goals):
        return goals, np.zeros(len(goals), bool)
    return goals, reach.plain(par)[are_ends]
