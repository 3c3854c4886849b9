"""How hard a ladder is for a person, by a model of one solving it."""

from collections.abc import Mapping
from dataclasses import dataclass
from heapq import heappop, heappush
from math import log2
from operator import ne
from random import Random
from statistics import geometric_mean
from sys import getsizeof

from bot.puzzles.graph import Graph
from bot.puzzles.lexicon import Lexicon
from bot.words.bundled import by_frequency

# What puts a solver off a word, measured in letters that differ from the goal's.
_PER_MOVE = 0.3
_WHIM = 1.0
_PER_DOUBLING_OF_RANK = 0.35
_RANKS_ALWAYS_AT_HAND = 2000
_UNRANKED_END, _UNRANKED_OTHER = 0.3, 0.8

_SOLVERS = 4
_PATIENCE = 120


@dataclass(frozen=True)
class _Vocabulary:
    obscurity: Mapping[str, float]
    """For each common word, how slow it is to come to mind. A solver knows no others."""
    bytes: int


def effort(lexicon: Lexicon, start: str, goal: str) -> float:
    """How many words a typical solver stands on. Half of them work back from the goal."""
    obscurity = lexicon.shared.derived(_vocabulary).obscurity
    rng = Random(f"{start} {goal}")  # A ladder always has the same rating.
    ways = [(start, goal), (goal, start)] * (_SOLVERS // 2)
    return geometric_mean([_words_tried(lexicon.graph, obscurity, *ends, rng) for ends in ways])


def _words_tried(
    graph: Graph, obscurity: Mapping[str, float], start: str, goal: str, rng: Random
) -> int:
    """The solver goes on from the most tempting word seen so far, even if that means going back."""
    seen, tempting, tried = {start}, [(0.0, 0, start)], 0
    while tempting and goal not in seen and tried < _PATIENCE:
        _, moves, word = heappop(tempting)
        tried += 1
        # Sorted, since a graph's own order differs from run to run.
        for other in sorted((obscurity.keys() & graph[word]) - seen):
            seen.add(other)
            doubt = obscurity[other] + moves * _PER_MOVE + rng.random() * _WHIM
            heappush(tempting, (sum(map(ne, other, goal)) + doubt, moves + 1, other))
        if goal in graph[word]:
            break  # A chosen goal may be no common word, but it is in plain view.
    return tried


def _vocabulary(lexicon: Lexicon) -> _Vocabulary:
    words = lexicon.words
    obscurity = {w: _UNRANKED_END if w in words.ends else _UNRANKED_OTHER for w in words.common}
    for rank, word in enumerate(by_frequency(lexicon.spelling.language), 1):
        if word in obscurity:
            doublings = max(0, log2(rank / _RANKS_ALWAYS_AT_HAND))
            obscurity[word] = doublings * _PER_DOUBLING_OF_RANK
    return _Vocabulary(obscurity, getsizeof(obscurity) + len(obscurity) * getsizeof(0.0))
