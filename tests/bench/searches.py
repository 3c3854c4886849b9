"""Solving and making puzzles, on the bundled dictionary."""

from functools import partial
from random import Random
from statistics import median
from string import ascii_lowercase
from time import process_time

import networkx

from bot.puzzles.game import DIFFICULTIES, Order
from bot.puzzles.games import GAMES
from bot.puzzles.ladder.search import shortest_layers
from bot.puzzles.shift.search import nearest_words
from tests.support.words import bfs_nearest, english_graph, english_lexicon

from . import peers
from .figures import duration, note, race, slow_down, speed_up, timed

PAIRS = 500
PAIRS_CHECKED_IN_FULL = 20
LOCKS = 2000
LOCKS_BY_BFS = 150
DAILIES = 365
WORST_CASE_SECONDS = 2


def _mainland(length):
    return sorted(max(networkx.connected_components(english_graph(length)), key=len))


def ladders():
    """The bot's search finds every shortest route. Each peer finds one."""
    for length in (4, 5):
        rng, oracle, mainland = Random(length), english_graph(length), _mainland(length)
        pairs = [rng.sample(mainland, 2) for _ in range(PAIRS)]
        ids = {word: index for index, word in enumerate(sorted(oracle))}
        numbered = [(ids[start], ids[goal]) for start, goal in pairs]
        graph = networkx.relabel_nodes(oracle, ids)
        finders = peers.route_finders(graph)
        ours = partial(shortest_layers, english_lexicon(length).graph)
        for pair, nodes in zip(pairs, numbered, strict=True):
            layers = ours(*pair)
            assert {len(find(*nodes)) for find in finders.values()} == {len(layers)}
        for pair in pairs[:PAIRS_CHECKED_IN_FULL]:
            steps = zip(*networkx.all_shortest_paths(oracle, *pair), strict=True)
            assert ours(*pair) == list(map(set, steps))
        others = {name: (find, numbered) for name, find in finders.items()}
        times = race({"ours": (ours, pairs)} | others, clock=process_time)
        best, work = min(finders, key=times.get), f"shortest ladders, {length} letters"
        yield speed_up(work, times["ours"], times[best], f"{best}, one route", ">= 2")
        yield note(", ".join(f"{name} {duration(times[name])}" for name in finders))


def locks():
    for length in GAMES["shift"].lengths:
        rng, lexicon = Random(length), english_lexicon(length)
        starts = ["".join(rng.choices(ascii_lowercase, k=length)) for _ in range(LOCKS)]
        by_tree = peers.par_by_tree(sorted(lexicon.words.accepted))

        def par(start, lexicon=lexicon):
            return min(nearest_words(lexicon, start, True).values())

        assert all(par(start) == by_tree(peers.point(start)) for start in starts)
        inputs = [(start,) for start in starts]
        times = race(
            {"ours": (par, inputs), "tree": (by_tree, [(peers.point(s),) for s in starts])}
        )
        work = f"shift par, {length} letters"
        yield speed_up(work, times["ours"], times["tree"], "scipy k-d tree", ">= 3")
        if length == 5:
            few = starts[:LOCKS_BY_BFS]
            taken, pars = timed(list, map(partial(peers.par_by_bfs, lexicon.words.accepted), few))
            assert pars == list(map(par, few))
            ours = race({"ours": (par, inputs[:LOCKS_BY_BFS] * 20)})["ours"]
            yield speed_up(work, ours, taken / len(few), "plain BFS", ">= 1000")
            # The tests' oracle finishes the ring, so that it finds every word at par as ours does.
            taken, found = timed(list, (bfs_nearest(s, lexicon.words.accepted) for s in few))
            assert found == [nearest_words(lexicon, start, True) for start in few]
            yield speed_up(work, ours, taken / len(few), "BFS for every word", None)


class _Everything(frozenset):
    def __contains__(self, key):
        return True


def dailies():
    slowest = exhausted = 0
    for game in GAMES.values():
        for difficulty in DIFFICULTIES:
            for length in game.bands[difficulty].lengths:
                ours, peer = _a_year_of(game, difficulty, length)
                work = f"{difficulty} {game.name}, {length} letters, median"
                yield slow_down(work, median(ours), median(peer), "one networkx BFS", "<= 1")
                slowest = max(slowest, *ours)
                order = Order(difficulty, used=_Everything())
                taken, puzzle = timed(game.generate, english_lexicon(length), order, Random(0))
                assert puzzle is None
                exhausted = max(exhausted, taken)
    yield slow_down("slowest of them all", slowest, WORST_CASE_SECONDS, "bound", "<= 1")
    yield slow_down("giving up, every puzzle used", exhausted, WORST_CASE_SECONDS, "bound", "<= 1")


def _a_year_of(game, difficulty, length):
    """Seconds to make each puzzle, never repeating one, and for a BFS after each."""
    rng, lexicon, oracle = Random(length), english_lexicon(length), english_graph(length)
    mainland, by_tree = _mainland(length), peers.par_by_tree(sorted(lexicon.words.accepted))
    game.generate(lexicon, Order(difficulty), rng)  # Builds the graph, as the peer's is built.
    used, ours, peer = set(), [], []
    for _ in range(DAILIES):
        taken, puzzle = timed(game.generate, lexicon, Order(difficulty, used=used), rng)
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
