"""Making dailies on the bundled dictionary: how fast, and how hard they prove."""

from functools import cache
from itertools import pairwise
from random import Random
from statistics import median

import networkx

from bot.puzzles.game import DIFFICULTIES, Order
from bot.puzzles.games import GAMES
from tests.support.dailies import dailies_in_a_row
from tests.support.solvers import effort, share_harder
from tests.support.words import english_graph, english_lexicon

from . import peers
from .figures import Figure, note, slow_down, timed
from .searches import mainland_of

DAILIES = 365
MEDIAN_SECONDS, WORST_CASE_SECONDS = 0.05, 2


class _Everything(frozenset):
    def __contains__(self, key):
        return True


async def speed():
    """A puzzle's time includes reading the server's history, and the first builds the tables."""
    lines, slowest, exhausted = [], 0, 0
    for game in GAMES.values():
        for difficulty in DIFFICULTIES:
            ours, peer = await _a_year_of(game, difficulty)
            work = f"{difficulty} {game.name}, median"
            lines += [
                slow_down(work, median(ours), MEDIAN_SECONDS, "bound", "<= 1"),
                slow_down(work, median(ours), median(peer), "one networkx BFS", "<= 1"),
            ]
            slowest = max(slowest, *ours)
            for length in game.bands[difficulty].lengths:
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
    """Seconds to make each puzzle, and for a BFS of words of its length after each."""
    rng, used, ours, peer = Random(0), set(), [], []
    async for daily, taken in dailies_in_a_row(game.name, difficulty, DAILIES):
        puzzle, length = daily.puzzle, len(daily.start)
        oracle, (mainland, by_tree) = english_graph(length), _peers_for(length)
        ours.append(taken)
        source = rng.choice(mainland)
        peer.append(timed(networkx.single_source_shortest_path_length, oracle, source)[0])
        assert puzzle.par in game.bands[difficulty].pars and puzzle.key not in used
        used.add(puzzle.key)
        if puzzle.goal:
            for graph in (oracle, english_graph(length, "common")):
                assert networkx.shortest_path_length(graph, puzzle.start, puzzle.goal) == puzzle.par
        else:
            assert by_tree(peers.point(puzzle.start)) == puzzle.par
    return ours, peer


@cache
def _peers_for(length):
    return mainland_of(length), peers.par_by_tree(sorted(english_lexicon(length).words.accepted))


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
