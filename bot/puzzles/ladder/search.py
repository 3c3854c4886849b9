"""Shortest ladders, by breadth-first search from both ends."""

from collections.abc import Collection, Iterator, Set
from itertools import count

from bot.errors import Refusal
from bot.i18n import Plural
from bot.puzzles.game import Route
from bot.puzzles.graph import Graph
from bot.puzzles.lexicon import Lexicon

# No other thread can run during one set operation, and a dense list's ring has millions of links.
_WORDS_AT_ONCE = 400

Layers = list[set[str]]
"""For each step from start to goal, the words that some shortest route visits there."""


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


def neighbours(graph: Graph, words: Set[str]) -> set[str]:
    found: set[str] = set()
    links = list(map(graph.__getitem__, words))
    for first in range(0, len(links), _WORDS_AT_ONCE):
        found.update(*links[first : first + _WORDS_AT_ONCE])
    return found


def _links(graph: Graph, words: Set[str]) -> Collection[str]:
    """The neighbours, perhaps with repeats: making a set costs more than looking in one."""
    if len(words) > _WORDS_AT_ONCE:
        return neighbours(graph, words)
    links: list[str] = []
    for word in words:
        links += graph[word]
    return links


def distances(graph: Graph, centre: str) -> dict[str, int]:
    found: dict[str, int] = {}
    ring, moves = {centre}, 0
    while ring:
        found.update(dict.fromkeys(ring, moves))
        ring, moves = neighbours(graph, ring).difference(found), moves + 1
    return found


def shortest_layers(
    graph: Graph,
    start: str,
    goal: str,
    *,
    max_moves: int | None = None,
    only: Set[str] | None = None,
    avoid: Set[str] = frozenset(),
) -> Layers | None:
    """Every shortest route whose inner words are in `only` and not in `avoid`.

    The end with the smaller edge takes the next step. The step that meets the other end is the
    widest, and is never made into a set.
    """
    if start == goal:
        return [{start}]
    forward, backward = near, far = [{start}], [{goal}]
    edge, other_edge = near[0], far[0]
    for _ in count() if max_moves is None else range(max_moves):
        if len(edge) > len(other_edge):
            near, far, edge, other_edge = far, near, other_edge, edge
        links = _links(graph, edge)
        if meeting := other_edge.intersection(links):
            far.pop()
            beside = _links(graph, meeting)
            inward = _narrowed(graph, forward, beside)[::-1]
            return [*inward, meeting, *_narrowed(graph, backward, beside)]
        edge = set(links)
        edge.difference_update(*near[-2:])
        if only is not None:
            edge &= only
        if avoid:
            edge = edge - avoid
        if not edge:
            break
        near.append(edge)
    return None


def layers_to(graph: Graph, outward: Layers, goal: str) -> Layers:
    """The shortest routes to a goal that lies one step past the rings around a start."""
    return [*_narrowed(graph, outward, graph[goal])[::-1], {goal}]


def _narrowed(graph: Graph, outward: Layers, beside: Collection[str]) -> Layers:
    """The words that lead to a meeting, from those beside it back to where `outward` began."""
    layers: Layers = []
    for layer in outward[:0:-1]:
        layers.append(layer.intersection(_links(graph, layers[-1]) if layers else beside))
    return layers + outward[:1]


def all_routes(graph: Graph, layers: Layers) -> Iterator[Route]:
    """In alphabetical order, lazily: there can be very many."""
    pending: list[Route] = [tuple(layers[0])]
    while pending:
        route = pending.pop()
        if len(route) == len(layers):
            yield route
        else:
            onward = layers[len(route)].intersection(graph[route[-1]])
            pending.extend((*route, word) for word in sorted(onward, reverse=True))


def count_routes(graph: Graph, layers: Layers) -> int:
    ways = dict.fromkeys(layers[0], 1)
    for layer in layers[1:]:
        ways = {word: sum(ways.get(other, 0) for other in graph[word]) for word in layer}
    return sum(ways.values())


def strangeness(lexicon: Lexicon, word: str) -> int:
    """One uncommon word outweighs any number of merely inflected ones."""
    if not lexicon.is_common(word):
        return 1000
    return 0 if word in lexicon.words.ends else 1


def commonest_route(lexicon: Lexicon, layers: Layers) -> Route:
    """The shortest route that a person is likeliest to know."""
    best: dict[str, tuple[int, Route]] = {word: (0, (word,)) for word in layers[0]}
    for layer in layers[1:]:
        arrivals = {}
        for word in layer:
            cost, route = min(best[other] for other in lexicon.graph[word] if other in best)
            arrivals[word] = (cost + strangeness(lexicon, word), (*route, word))
        best = arrivals
    return min(best.values())[1]


def common_route(lexicon: Lexicon, start: str, goal: str, avoid: Set[str]) -> Route:
    """The shortest route in common words that is likeliest to be known; empty if there is none."""
    layers = shortest_layers(lexicon.graph, start, goal, only=lexicon.words.common, avoid=avoid)
    return commonest_route(lexicon, layers) if layers else ()
