"""Shortest ladders, by breadth-first search."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import count
from typing import NamedTuple

import numpy as np

from bot.errors import Refusal
from bot.i18n import Plural
from bot.puzzles.game import MAX_MOVES, Route
from bot.puzzles.graph import NO_FAMILY, Flags, Graph, Numbers

# Far past anything playable. Only a list made to be one long chain goes on, and that is slow.
FARTHEST = 10 * MAX_MOVES
UNREACHED = -1
# One uncommon word outweighs any number of merely inflected ones.
_UNCOMMON, _INFLECTED = 1000, 1


def check_lengths(start: str, goal: str) -> None:
    if len(start) != len(goal):
        raise Refusal(
            Plural(
                "The start has {count} letter and the end has {other}. "
                "A ladder needs two words of the same length.",
                "The start has {count} letters and the end has {other}. "
                "A ladder needs two words of the same length.",
                len(start),
                other=len(goal),
            )
        )


class Ring(NamedTuple):
    """The words that a step of a search came to, and their families.

    A word may be there twice, and so may those of the ring before, as sifting them costs more.
    """

    words: Numbers
    families: Numbers


class Wave:
    """A search outwards from one word. It goes through each family once."""

    def __init__(self, graph: Graph, centre: int, allowed: Flags | None = None) -> None:
        self._graph, self._allowed = graph, allowed
        self.rings: list[Ring] = []
        self.met = np.zeros(graph.family_count, bool)
        """The families of every word reached."""
        self._reach(np.array([centre]))

    def step(self) -> bool:
        """Goes one move farther, unless there is nowhere left to go."""
        words = self._graph.members(self._newly_met.nonzero()[0])
        if self._allowed is not None:
            words = words[self._allowed.take(words)]
        if len(words):
            self._reach(words)
        return bool(len(words))

    def _reach(self, words: Numbers) -> None:
        families, met = self._graph.families(words), self.met.copy()
        met[families] = True
        met[NO_FAMILY] = False
        self.met, self._newly_met = met, met ^ self.met
        self.rings.append(Ring(words, families))


def moves_from(
    graph: Graph, centre: int, most: int = FARTHEST, allowed: Flags | None = None
) -> Numbers:
    """For every word, its distance from the centre, or UNREACHED."""
    wave = Wave(graph, centre, allowed)
    while len(wave.rings) <= most and wave.step():
        pass
    moves = np.full(len(graph.words), UNREACHED, np.int16)
    for distance, ring in reversed(list(enumerate(wave.rings))):
        moves.put(ring.words, distance)
    return moves


def distances(graph: Graph, centre: str) -> Callable[[str], int]:
    """`moves_from`, for words as they are spelt."""
    moves = moves_from(graph, graph.words.index(centre))
    return lambda word: moves.item(graph.words.index(word))


class Routes:
    """Every shortest route between two words."""

    def __init__(self, graph: Graph, layers: list[Numbers]) -> None:
        """A layer has the words that some route visits at that step."""
        self._graph, self._layers = graph, layers
        self.moves = len(layers) - 1

    @property
    def words(self) -> set[str]:
        return {self._graph.words[word] for layer in self._layers for word in layer.tolist()}

    def __iter__(self) -> Iterator[Route]:
        """In alphabetical order, lazily: there can be very many."""
        onward = self._onward()
        pending: list[tuple[int, ...]] = [(self._layers[0].item(0),)]
        while pending:
            route = pending.pop()
            if len(route) > self.moves:
                yield self._spelt(route)
            else:
                pending += [(*route, word) for word in sorted(onward[route[-1]], reverse=True)]

    def count(self) -> int:
        ways: dict[int, int] = {}
        for word, others in self._onward().items():
            ways[word] = sum(ways[other] for other in others) or 1
        return ways[self._layers[0].item(0)]

    def commonest(self) -> Route:
        """The route that a person is likeliest to know."""
        best: dict[int, tuple[int, tuple[int, ...]]] = {}
        for word, others in self._onward().items():
            cost, rest = min((best[other] for other in others), default=(0, ()))
            best[word] = cost + self._strangeness(word), (word, *rest)
        return self._spelt(best[self._layers[0].item(0)][1])

    def _onward(self) -> dict[int, list[int]]:
        """The words that can follow each word, from the goal back to the start."""
        onward: dict[int, list[int]] = {}
        ahead: dict[int, list[int]] = {}
        for layer in reversed(self._layers):
            here = defaultdict(list)
            rows = zip(layer.tolist(), self._graph.families(layer).tolist(), strict=True)
            for word, families in dict(rows).items():
                onward[word] = [other for each in families for other in ahead.get(each, ())]
                for family in families:
                    here[family].append(word)
            ahead = {family: words for family, words in here.items() if family != NO_FAMILY}
        return onward

    def _strangeness(self, word: int) -> int:
        if not self._graph.common[word]:
            return _UNCOMMON
        return 0 if self._graph.ends[word] else _INFLECTED

    def _spelt(self, route: Sequence[int]) -> Route:
        return tuple(self._graph.words[word] for word in route)


def shortest_routes(
    graph: Graph,
    start: str,
    goal: str,
    *,
    max_moves: int | None = FARTHEST,
    common: bool = False,
    avoid: Set[str] = frozenset(),
) -> Routes | None:
    """Between the ends, only `common` words if that is set, and none of those to `avoid`.

    It searches from both ends, the narrower first, until they come to the same family.
    """
    first, last = graph.words.index(start), graph.words.index(goal)
    if first == last:
        return Routes(graph, [np.array([first])])
    allowed = graph.common if common else None
    if avoid:
        allowed = graph.common.copy() if common else np.ones(len(graph.words), bool)
        allowed[[word for word in map(graph.words.find, avoid) if word is not None]] = False
    forward, backward = Wave(graph, first, allowed), Wave(graph, last, allowed)
    for moves in count(1):
        if max_moves is not None and moves > max_moves:
            break
        if np.count_nonzero(meeting := forward.met & backward.met):
            inward = layers_back(forward.rings, meeting.copy())[::-1]
            return Routes(graph, inward + layers_back(backward.rings, meeting))
        forward_is_narrower = len(forward.rings[-1].words) < len(backward.rings[-1].words)
        if not (forward if forward_is_narrower else backward).step():
            break
    return None


def layers_back(rings: Sequence[Ring], families: Flags) -> list[Numbers]:
    """The words that lead from these families back to the centre. It flags their families too."""
    layers = []
    for ring in rings[:0:-1]:
        families[NO_FAMILY] = False
        rows = families[ring.families].nonzero()[0]
        families[ring.families.take(rows, axis=0)] = True
        layers.append(ring.words[rows])
    return [*layers, rings[0].words]


def common_route(graph: Graph, start: str, goal: str, avoid: Set[str] = frozenset()) -> Route:
    """The shortest route in common words that is likeliest to be known; empty if there is none."""
    routes = shortest_routes(graph, start, goal, common=True, avoid=avoid)
    return routes.commonest() if routes else ()
