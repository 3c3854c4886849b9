"""Where common words alone lead from a start, in as few moves as any words could."""

from itertools import pairwise

import numpy as np

from bot.puzzles.graph import NO_FAMILY, Flags, Graph, Numbers
from bot.puzzles.ladder.search import Ring, Routes, layers_back, moves_from


class Reach:
    def __init__(self, graph: Graph, start: int, most: int) -> None:
        self._graph, self.start = graph, start
        by_common = moves_from(graph, start, most, graph.common)
        by_any = moves_from(graph, start, by_common.max())
        self.cost = int(np.count_nonzero(by_any >= 0))
        """How many words the search went through."""
        fair = np.flatnonzero((by_common == by_any) & (by_any >= 0))
        pars = by_any[fair]
        self.at: list[Numbers] = [fair[pars == par] for par in range(pars.max() + 1)]
        """The words at par 0, 1, 2..."""
        self._rings = [Ring(words, graph.families(words)) for words in self.at]

    def routes(self, goal: int, par: int) -> Routes:
        """Those in common words."""
        last, beside = np.array([goal]), np.zeros(self._graph.family_count, bool)
        beside[self._graph.families(last)] = True
        return Routes(self._graph, [*layers_back(self._rings[:par], beside)[::-1], last])

    def plain(self, par: int) -> Flags:
        """For each word at that par, whether its ladder lacks a detour or a second common route."""
        graph, ways = self._graph, np.ones(1)
        for before, ring in pairwise(self._rings[: par + 1]):
            each = ways.repeat(graph.words.length)
            through = np.bincount(before.families.ravel(), each, graph.family_count)
            through[NO_FAMILY] = 0
            ways = through[ring.families].sum(axis=1)
        changed = graph.letters[:, self.at[par]] != graph.letters[:, [self.start]]
        plain: Flags = (ways < 2) | (changed.sum(axis=0) >= par)
        return plain
