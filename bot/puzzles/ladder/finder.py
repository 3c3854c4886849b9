"""Any shortest ladder, for solving many pairs in one graph."""

from collections.abc import Iterable

from bot.puzzles.game import Route
from bot.puzzles.graph import Graph

_NO_PARENT = -1
Parents = list[int | None]


class RouteFinder:
    """Numbers the words, as indexing lists is quicker than hashing."""

    def __init__(self, graph: Graph, words: Iterable[str]) -> None:
        self._words = sorted(words)
        self._ids = {word: index for index, word in enumerate(self._words)}
        self._links = [tuple(map(self._ids.__getitem__, graph[word])) for word in self._words]

    def any_route(self, start: str, end: str, max_moves: int | None = None) -> Route | None:
        """One shortest route, whichever is met first."""
        if start == end:
            return (start,)
        links, near_edge, far_edge = self._links, [self._ids[start]], [self._ids[end]]
        near: Parents = [None] * len(links)
        far: Parents = [None] * len(links)
        near[near_edge[0]] = far[far_edge[0]] = _NO_PARENT
        moves = 0
        while near_edge and moves != max_moves:
            moves += 1
            if len(near_edge) > len(far_edge):
                near, far, near_edge, far_edge = far, near, far_edge, near_edge
            reached = []
            for word in near_edge:
                for other in links[word]:
                    if near[other] is None:
                        if far[other] is not None:
                            route = self._way_back(near, word)[::-1] + self._way_back(far, other)
                            return route if route[0] == start else route[::-1]
                        near[other] = word
                        reached.append(other)
            near_edge = reached
        return None

    def _way_back(self, parents: Parents, word: int | None) -> Route:
        way = []
        while word is not None and word != _NO_PARENT:
            way.append(self._words[word])
            word = parents[word]
        return tuple(way)
