"""Shortest ladders, by breadth-first search from both ends."""

from collections.abc import Iterator, Set

from bot.errors import Refusal
from bot.puzzles.game import Route
from bot.puzzles.graph import Graph
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.typed import quoted

_WORDS_AT_ONCE = 128

Layers = list[set[str]]
"""For each step from start to end, the words that some shortest route visits there."""


def check_lengths(start: str, end: str) -> None:
    if len(start) != len(end):
        raise Refusal(
            f"The start has {len(start)} letters and the end has {len(end)}. "
            "A ladder needs two words of the same length."
        )


def check_ends(lexicon: Lexicon, start: str, end: str, source: str = "the dictionary") -> None:
    check_lengths(start, end)
    for word in (start, end):
        if not lexicon.accepts(word):
            raise Refusal(f"{quoted(word, lexicon.spelling)} isn't in {source}.")


def neighbours(graph: Graph, words: Set[str]) -> set[str]:
    found: set[str] = set()
    links = list(map(graph.__getitem__, words))
    # No other thread can run during one update, and a dense list's ring has millions of links.
    for first in range(0, len(links), _WORDS_AT_ONCE):
        found.update(*links[first : first + _WORDS_AT_ONCE])
    return found


def rings(graph: Graph, centre: str) -> Iterator[set[str]]:
    """The words at distance 0, 1, 2... from a word."""
    previous: set[str] = set()
    ring = {centre}
    while ring:
        yield ring
        previous, ring = ring, neighbours(graph, ring) - ring - previous


def distances(graph: Graph, centre: str) -> dict[str, int]:
    return {word: moves for moves, ring in enumerate(rings(graph, centre)) for word in ring}


def shortest_layers(
    graph: Graph,
    start: str,
    end: str,
    *,
    max_moves: int | None = None,
    only: Set[str] | None = None,
    avoid: Set[str] = frozenset(),
) -> Layers | None:
    """Every shortest route whose inner words are in `only` and not in `avoid`."""
    forward, backward = [{start}], [{end}]
    while not (meeting := forward[-1] & backward[-1]):
        if len(forward) + len(backward) - 2 == max_moves:
            return None
        side = min(forward, backward, key=lambda layers: len(layers[-1]))
        reached = neighbours(graph, side[-1]).difference(*side[-2:])
        ends = reached & {start, end}
        if only is not None:
            reached &= only
        reached = (reached - avoid) | ends
        if not reached:
            return None
        side.append(reached)
    return _narrowed(graph, forward, meeting) + _narrowed(graph, backward, meeting)[-2::-1]


def _narrowed(graph: Graph, outward: Layers, targets: set[str]) -> Layers:
    """Keep only the words that lead on to `targets`, which lie in the last layer."""
    kept = [targets]
    for layer in outward[-2::-1]:
        kept.append(neighbours(graph, kept[-1]) & layer)
    return kept[::-1]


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


def common_route(lexicon: Lexicon, start: str, end: str, avoid: Set[str]) -> Route:
    """The shortest and most familiar route in common words; empty if there is none."""
    layers = shortest_layers(lexicon.graph, start, end, only=lexicon.words.common, avoid=avoid)
    return commonest_route(lexicon, layers) if layers else ()
