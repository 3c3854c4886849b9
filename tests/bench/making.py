"""Making dailies on the bundled dictionary: how fast, and how hard they prove."""

from functools import cache
from itertools import pairwise
from random import Random
from statistics import median
from typing import NamedTuple
from unittest.mock import patch

import networkx

from bot.puzzles.game import DIFFICULTIES, Order
from bot.puzzles.games import GAMES
from bot.runtime.workshop import Workshop
from tests.support.dailies import dailies_in_a_row
from tests.support.solvers import effort, share_harder
from tests.support.words import english_graph, english_lexicon
from tests.support.workshop import do_in_thread

from . import peers
from .figures import Figure, note, slow_down, timed
from .searches import mainland_of

DAILIES = 365
MEDIAN_SECONDS, WORST_CASE_SECONDS = 0.05, 2


class _Everything(frozenset):
    def __contains__(self, key):
        return True


class Timing(NamedTuple):
    length: int
    generating: float
    bfs: float


async def speed():
    lines, slowest, exhausted = [], 0, 0
    for game in GAMES.values():
        for difficulty in DIFFICULTIES:
            # The whole includes reading the server's history, and the trips to the workshop.
            wholes = [whole async for _, whole in dailies_in_a_row(game.name, difficulty, DAILIES)]
            year = [each async for each in _a_year_of(game, difficulty)]
            work = f"{difficulty} {game.name}"
            lines.append(
                slow_down(f"{work}, median", median(wholes), MEDIAN_SECONDS, "bound", "<= 1")
            )
            slowest = max(slowest, *wholes)
            for length in game.bands[difficulty].lengths:
                ours = median(each.generating for each in year if each.length == length)
                peer = median(each.bfs for each in year if each.length == length)
                work = f"  generating alone, {length} letters"
                lines.append(slow_down(work, ours, peer, "one networkx BFS", "<= 1"))
                order = Order(difficulty, used=_Everything())
                taken, puzzle = timed(game.generate, english_lexicon(length), order, Random(0))
                assert puzzle is None
                exhausted = max(exhausted, taken)
    return [
        *lines,
        slow_down("slowest of them all", slowest, WORST_CASE_SECONDS, "bound", "<= 1"),
        slow_down("giving up, every puzzle used", exhausted, WORST_CASE_SECONDS, "bound", "<= 1"),
    ]


async def _a_year_of(game, difficulty):
    """Times the generator for each daily, and a BFS after it, both in this process."""
    rng, used, attempts, generate = Random(0), set(), [], game.generate

    def timed_generate(*arguments):
        taken, puzzle = timed(generate, *arguments)
        attempts.append(taken)
        return puzzle

    in_thread = patch.object(Workshop, "_do", do_in_thread)
    with in_thread, patch.object(game, "generate", timed_generate):
        async for daily, _ in dailies_in_a_row(game.name, difficulty, DAILIES):
            puzzle, length = daily.puzzle, len(daily.start)
            assert puzzle.par in game.bands[difficulty].pars and puzzle.key not in used
            used.add(puzzle.key)
            _check_par(puzzle)
            search = english_graph(length), rng.choice(mainland_of(length))
            bfs, _ = timed(networkx.single_source_shortest_path_length, *search)
            assert attempts
            yield Timing(length, sum(attempts), bfs)
            attempts.clear()


def _check_par(puzzle):
    length = len(puzzle.start)
    if puzzle.goal:
        for graph in (english_graph(length), english_graph(length, "common")):
            assert networkx.shortest_path_length(graph, puzzle.start, puzzle.goal) == puzzle.par
    else:
        assert _par_by_tree(length)(peers.point(puzzle.start)) == puzzle.par


@cache
def _par_by_tree(length):
    return peers.par_by_tree(sorted(english_lexicon(length).words.accepted))


async def difficulty():
    """The share of puzzles that cost simulated people more than the median of the level below."""
    lines = []
    for game in GAMES:
        efforts = {
            level: [effort(daily) async for daily, _ in dailies_in_a_row(game, level, DAILIES)]
            for level in DIFFICULTIES
        }
        for below, level in pairwise(DIFFICULTIES):
            medians = (f"{median(efforts[each]):.1f}" for each in (level, below))
            share = share_harder(efforts[level], efforts[below])
            lines.append(Figure(f"{level} {game}, effort", *medians, below, share, ">= 90", "%"))
    return [*lines, note("effort is rungs played and undone, or letters glanced at")]
