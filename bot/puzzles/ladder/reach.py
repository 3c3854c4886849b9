"""Where common words alone lead from a start, in as few moves as any words could."""

from itertools import pairwise

import numpy as np

from bot.puzzles.graph import NO_FAMILY, Flags, Graph, Numbers
from bot.puzzles.ladder.search import Ring, Routes, layers_back, moves_from
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.tables import kept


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


class _Spans:
    """How far each start's ladders go, noted as it is searched. Most fall short of hard."""

    def __init__(self, lexicon: Lexicon, _most: int) -> None:
        self._ends = lexicon.graph.ends
        self._pars = np.zeros(len(self._ends), np.uint8)
        self._costs = np.zeros(len(self._ends), np.uint32)
        self.bytes = lexicon.bytes + self._ends.nbytes + self._pars.nbytes + self._costs.nbytes

    def get(self, start: int) -> tuple[int, int] | None:
        """The par of its farthest goal, and the cost of its search."""
        return (self._pars.item(start), cost) if (cost := self._costs.item(start)) else None

    def note(self, reach: Reach) -> tuple[int, int]:
        pars = reversed(range(len(reach.at)))
        farthest = next((par for par in pars if self._ends[reach.at[par]].any()), 0)
        self._pars[reach.start] = farthest
        self._costs[reach.start] = reach.cost  # Last, as another thread may be reading.
        return farthest, reach.cost


spans = kept(_Spans)
