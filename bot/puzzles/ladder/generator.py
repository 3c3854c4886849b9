"""Making fair ladders: those that common words alone solve at par."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from random import Random
from typing import NamedTuple

from bot.puzzles.budget import rationed
from bot.puzzles.game import Order, Puzzle
from bot.puzzles.graph import differences
from bot.puzzles.ladder import related
from bot.puzzles.ladder.effort import effort
from bot.puzzles.ladder.reach import reach, reach_in_band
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
_STARTS_FOR_EFFORT = 20
_STARTS_FOR_OTHER_FAULTS = 200
_STARTS_BEFORE_KEEPING = 2


class _Miss(NamedTuple):
    """How a ladder falls short, the worst fault first."""

    par: float = 0
    caps: float = 0
    unfit: bool = False
    """Too plain, or a related pair, which must not be used up."""
    effort: float = 0


_Found = tuple[_Miss, Puzzle | None]
_TOO_POOR = {"caps": _Miss(caps=1), "par": _Miss(caps=inf), None: _Miss(par=inf)}


def generate(lexicon: Lexicon, order: Order, rng: Random) -> Puzzle | None:
    if order.related:
        return related.generate(lexicon, order, rng)
    band, budget = BANDS[order.difficulty], _IDEAL_BUDGET if order.ideal else _GENERATING_BUDGET
    # A search starts as if it had found a ladder that is just too poor.
    best, best_miss, tries = None, _Miss(effort=inf) if order.ideal else _TOO_POOR[order.firm_on], 0
    for start in _starts(lexicon, rng):
        if start in order.reserved or _Miss(caps=over_caps(order.recent, (start,))) >= best_miss:
            continue
        # Where goals are scarce, few words lead to them: cheap to keep, and slow to find.
        scarce = order.difficulty == "hard" or tries >= _STARTS_BEFORE_KEEPING
        survey = reach_in_band if scarce and not best_miss.par else reach
        layers, cost = survey(lexicon, start, band)
        pars = list(range(SHORTEST_PAR, len(layers)))
        rng.shuffle(pars)
        for par in sorted(pars, key=band.gap):
            if band.gap(par) > best_miss.par:
                break
            best_miss, best = _best_at(lexicon, order, layers[: par + 1], rng, (best_miss, best))
            if not any(best_miss):
                return best
        budget, tries = budget - cost, tries + (not best_miss.par)
        patience = _STARTS_FOR_EFFORT if best_miss.effort else _STARTS_FOR_OTHER_FAULTS
        if budget <= 0 or tries >= patience:
            break
    return None if order.ideal else best


def _best_at(lexicon: Lexicon, order: Order, layers: Layers, rng: Random, best: _Found) -> _Found:
    """The best so far, once some goals in the last layer are weighed. Slow checks come last."""
    (start,), par, recent = layers[0], len(layers) - 1, order.recent
    gap, weighed, rated = BANDS[order.difficulty].gap(par), 0, 0
    for goal in _shuffled(sorted(layers[par] & lexicon.words.ends), rng):
        caps = over_caps(recent, (start, goal))
        if goal in order.reserved or _Miss(gap, caps) >= best[0]:
            continue
        puzzle = Puzzle("ladder", start, goal, par)
        if puzzle.key in order.used:
            continue
        unfit = puzzle.key in related.pairs() or _too_plain(lexicon, order, layers, goal, par)
        if _Miss(gap, caps, unfit) >= best[0]:
            continue
        route = commonest_route(lexicon, layers_to(lexicon.graph, layers[:par], goal))
        miss = _Miss(gap, over_caps(recent, route), unfit)
        if not any(miss):
            miss = _Miss(effort=EFFORTS[order.difficulty].gap(effort(lexicon, start, goal)))
        if miss < best[0]:
            best = miss, puzzle
        weighed, rated = weighed + 1, rated + bool(miss.effort)
        if not any(miss) or weighed == _GOALS_OF_A_PAR or rated == _RATINGS_OF_A_PAR:
            break
    return best


def count_puzzles(lexicon: Lexicon, order: Order, rng: Random, enough: float = inf) -> int:
    band = BANDS[order.difficulty]
    found = starts = spent = 0
    for start in _starts(lexicon, rng):
        layers, cost = reach(lexicon, start, band)
        starts, spent = starts + 1, spent + cost
        found += sum(
            not _too_plain(lexicon, order, layers, goal, par)
            for par in band.pars
            if par < len(layers)
            for goal in layers[par] & lexicon.words.ends
        )
        # Each ladder is found from both of its ends.
        if found >= 2 * enough or spent >= _COUNTING_BUDGET:
            break
    return round(found * len(lexicon.sorted_ends) / starts / 2) if starts else 0


def _starts(lexicon: Lexicon, rng: Random) -> Iterable[str]:
    return rationed(filter(lexicon.accepts, _shuffled(lexicon.sorted_ends, rng)))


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
