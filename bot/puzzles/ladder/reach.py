"""Where common words alone lead from a start, in as few moves as any words could."""

from sys import getsizeof
from typing import NamedTuple

from bot.puzzles.game import Band
from bot.puzzles.graph import Graph
from bot.puzzles.ladder.search import Layers, neighbours
from bot.puzzles.lexicon import Lexicon

_COST_OF_A_START = 200
_BYTES_OF_AN_ENTRY = 300


class _Kept(NamedTuple):
    layers: str
    """A line for each par. Sets would take twenty times the memory."""
    cost: int
    bytes: int


def reach(lexicon: Lexicon, start: str, band: Band) -> tuple[Layers, int]:
    """The words at par 0, 1, 2..., and the cost of finding them, in links followed."""
    graph, cost = lexicon.graph, _COST_OF_A_START
    # The ring of all words is the costly part, so it runs a step behind the last layer.
    layers, ring, inner = [{start}], set[str](), set[str]()
    while True:
        onward = (neighbours(graph, layers[-1]) & lexicon.words.common) - ring
        cost += _links_of(graph, onward)
        if fair := {word for word in onward if ring.isdisjoint(graph[word])}:
            layers.append(fair)
        if not fair or len(layers) > band.pars[-1]:
            return layers, cost
        cost += _links_of(graph, ring)
        reached = neighbours(graph, ring) if ring else {start}
        reached.difference_update(ring, inner)
        inner, ring = ring, reached


def _links_of(graph: Graph, words: set[str]) -> int:
    return sum(map(len, map(graph.__getitem__, words)))


def reach_in_band(lexicon: Lexicon, start: str, band: Band) -> tuple[Layers, int]:
    """Only the words that lead to a goal in the band, which are kept for every server on the list.

    The cost is the same once they are kept, so that seeds repeat.
    """
    text, cost, _ = lexicon.derived(_towards_goals, start, band)
    return [set(line.split()) for line in text.splitlines()], cost


def _towards_goals(lexicon: Lexicon, start: str, band: Band) -> _Kept:
    layers, cost = reach(lexicon, start, band)
    onward: set[str] = set()
    for par in reversed(range(len(layers))):
        goals = layers[par] & lexicon.words.ends if par in band.pars else set()
        onward = layers[par] = goals | (layers[par] & neighbours(lexicon.graph, onward))
    text = "\n".join(map(" ".join, filter(None, layers)))
    return _Kept(text, cost, _BYTES_OF_AN_ENTRY + getsizeof(text))
