"""Solving puzzles, on the bundled dictionary."""

from functools import cache, partial
from random import Random
from string import ascii_lowercase
from time import process_time

import networkx

from bot.puzzles.games import GAMES
from bot.puzzles.ladder.search import shortest_layers
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.search import nearest_words
from bot.words.packing import pack, unpack_shelf
from tests.support.words import bfs_nearest, english_graph, english_lexicon

from . import peers
from .figures import duration, note, race, speed_up, timed

PAIRS = 500
PAIRS_CHECKED_IN_FULL = 20
LOCKS = 2000
LOCKS_BY_BFS = 150


@cache
def mainland_of(length):
    return sorted(max(networkx.connected_components(english_graph(length)), key=len))


def _as_the_bot_loads_it(length):
    """From its stored shelf. The tests' own words lie scattered in memory, which is slower."""
    words = english_lexicon(length).words
    return Lexicon(unpack_shelf(pack(words).shelves[length], words.spelling), length)


def ladders():
    """The bot's search finds every shortest route. Each peer finds one."""
    for length in (4, 5):
        rng, oracle, mainland = Random(length), english_graph(length), mainland_of(length)
        pairs = [rng.sample(mainland, 2) for _ in range(PAIRS)]
        ids = {word: index for index, word in enumerate(sorted(oracle))}
        numbered = [(ids[start], ids[goal]) for start, goal in pairs]
        graph = networkx.relabel_nodes(oracle, ids)
        finders = peers.route_finders(graph)
        ours = partial(shortest_layers, _as_the_bot_loads_it(length).graph)
        for pair, nodes in zip(pairs, numbered, strict=True):
            layers = ours(*pair)
            assert {len(find(*nodes)) for find in finders.values()} == {len(layers)}
        for pair in pairs[:PAIRS_CHECKED_IN_FULL]:
            steps = zip(*networkx.all_shortest_paths(oracle, *pair), strict=True)
            assert ours(*pair) == list(map(set, steps))
        others = {name: (find, numbered) for name, find in finders.items()}
        times = race({"ours": (ours, pairs)} | others, clock=process_time)
        best, work = min(finders, key=times.get), f"shortest ladders, {length} letters"
        yield speed_up(work, times["ours"], times[best], f"{best}, one route", ">= 3")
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
