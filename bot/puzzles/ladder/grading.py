"""Ladders for rated play: the kinds that are dealt, and how hard each is thought to be."""

from collections.abc import Iterator
from itertools import islice
from math import log2
from random import Random

import numpy as np

from bot.puzzles.game import Grade, Order, Puzzle, grades_around
from bot.puzzles.graph import Graph, Numbers
from bot.puzzles.ladder import effort as model
from bot.puzzles.ladder import related
from bot.puzzles.ladder.generator import COST_OF_A_START, starts
from bot.puzzles.ladder.reach import Reach
from bot.puzzles.ladder.rules import goal_of
from bot.puzzles.ladder.standards import BANDS
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shuffling import shuffled

# By length and par, an effort that is usual in English. A rare one would be slow to find.
_USUAL = {
    3: {2: 2, 3: 3, 4: 5},
    4: {2: 2, 3: 4, 4: 5, 5: 6, 6: 8, 7: 10, 8: 12},
    5: {4: 5, 5: 6, 6: 7, 7: 8, 8: 10},
}
GRADES = grades_around(_USUAL)
# Words gone through before a draw gives up.
_BUDGET = 80_000
_GOALS_OF_A_START = 3
_OUTLYING = 8


def effort(puzzle: Puzzle, lexicon: Lexicon) -> int:
    """It goes up by two when the words tried double."""
    return round(2 * log2(model.effort(lexicon, puzzle.start, goal_of(puzzle))))


def first_rating(grade: Grade) -> float:
    return 700 + 65 * grade.effort + 55 * grade.par


def draw(lexicon: Lexicon, order: Order, par: int, rng: Random) -> Iterator[Puzzle]:
    graph, budget = lexicon.graph, _BUDGET
    for number in starts(graph, rng):
        if budget <= 0:
            return
        reach = Reach(graph, number, par)
        budget -= reach.cost + COST_OF_A_START
        if not len(goals := _goals(graph, reach, par)) and len(reach.at) > par // 2:
            # Long ladders run between outlying words, and the farthest from any word is one.
            found = np.concatenate(reach.at)
            reach = Reach(graph, rng.choice(found[graph.ends[found]][-_OUTLYING:].tolist()), par)
            budget -= reach.cost + COST_OF_A_START
            goals = _goals(graph, reach, par)
        if (start := graph.words[reach.start]) in order.reserved:
            continue
        words = (graph.words[goals.item(pick)] for pick in shuffled(len(goals), rng))
        made = (Puzzle("ladder", start, goal, par) for goal in words if goal not in order.reserved)
        # Related pairs are kept for dailies.
        fresh = (p for p in made if p.key not in order.used and p.key not in related.pairs())
        yield from islice(fresh, _GOALS_OF_A_START)


def _goals(graph: Graph, reach: Reach, par: int) -> Numbers:
    if len(reach.at) <= par:
        return reach.at[0][:0]
    fit = graph.ends[reach.at[par]]
    if par > BANDS["easy"].pars[-1]:
        fit &= ~reach.plain(par)
    goals: Numbers = reach.at[par][fit]
    return goals
