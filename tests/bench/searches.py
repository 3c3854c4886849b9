"""Solving puzzles, on the bundled dictionary."""

from functools import cache, partial
from random import Random
from string import ascii_lowercase
from time import process_time

import networkx

from bot.puzzles.ladder.search import moves_from, shortest_routes
from bot.puzzles.shift.search import nearest_words
from tests.support.words import english_graph, english_lexicon

from . import peers
from .figures import duration, race, speed_up

PAIRS = 500
PAIRS_CHECKED_IN_FULL = 20
GOALS = 60
LOCKS = 2000


@cache
def mainland_of(length):
    return sorted(max(networkx.connected_components(english_graph(length)), key=len))


def ladders():
    """The bot's search finds every shortest route. Each peer finds one."""
    for length in (4, 5):
        rng, oracle, mainland = Random(length), english_graph(length), mainland_of(length)
        pairs = [rng.sample(mainland, 2) for _ in range(PAIRS)]
        ids = {word: index for index, word in enumerate(sorted(oracle))}
        numbered = [(ids[start], ids[goal]) for start, goal in pairs]
        graph = networkx.relabel_nodes(oracle, ids)
        finders = peers.route_finders(graph)
        ours = partial(shortest_routes, english_lexicon(length).graph)
        for pair, nodes in zip(pairs, numbered, strict=True):
            assert {len(find(*nodes)) - 1 for find in finders.values()} == {ours(*pair).moves}
        for pair in pairs[:PAIRS_CHECKED_IN_FULL]:
            expected = networkx.all_shortest_paths(oracle, *pair)
            assert list(ours(*pair)) == sorted(map(tuple, expected))
        others = {name: (find, numbered) for name, find in finders.items()}
        times = race({"ours": (ours, pairs)} | others, clock=process_time)
        best, work = min(finders, key=times.get), f"Every shortest ladder, {length} letters"
        yield speed_up(work, times["ours"], times[best], f"one by {best}", "≥ 1")
        yield ", ".join(f"{name} {duration(times[name])}" for name in finders)

        goals = [nodes[1:] for nodes in numbered[:GOALS]]
        ours = partial(moves_from, english_lexicon(length).graph)
        peer = partial(networkx.single_source_shortest_path_length, graph)
        for goal in goals:
            assert {n: moves for n, moves in enumerate(ours(*goal)) if moves >= 0} == peer(*goal)
        times = race({"ours": (ours, goals), "peer": (peer, goals)}, clock=process_time)
        work = f"Distances to every word, {length} letters"
        yield speed_up(work, times["ours"], times["peer"], "networkx", "≥ 5")


def locks():
    for length in (3, 6):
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
        work = f"A lock's par, {length} letters"
        yield speed_up(work, times["ours"], times["tree"], "scipy k-d tree", "≥ 1")
