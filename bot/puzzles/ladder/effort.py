"""How hard a ladder is for a person, by a model of one solving it."""

from functools import cache
from heapq import heappop, heappush
from random import Random
from statistics import geometric_mean

import numpy as np

from bot.puzzles.lexicon import Lexicon
from bot.puzzles.tables import kept
from bot.words.bundled import frequency_ranks

# What puts a solver off a word, measured in letters that differ from the goal's.
_PER_MOVE = 0.3
_WHIM = 1.0
_PER_DOUBLING_OF_RANK = 0.35
_RANKS_ALWAYS_AT_HAND = 2000
_UNRANKED_END, _UNRANKED_OTHER = 0.3, 0.8

_SOLVERS = 4
_PATIENCE = 120


def effort(lexicon: Lexicon, start: str, goal: str) -> float:
    """How many words a typical solver stands on. Half of them work back from the goal."""
    graph, rng = lexicon.graph, Random(f"{start} {goal}")  # A ladder always has the same rating.
    obscurity = _obscurity(lexicon).of_words
    ends = graph.words.index(start), graph.words.index(goal)
    doubts = {
        end: memoryview(obscurity + (graph.letters != graph.letters[:, [end]]).sum(0, np.uint8))
        for end in ends
    }
    beside = cache(graph.beside)

    def words_tried(first: int, last: int) -> int:
        """A solver goes on from the most tempting word seen, even if that means going back."""
        unseen, tempting, tried, doubt = bytearray(graph.common), [(0.0, 0, first)], 0, doubts[last]
        # A chosen goal may be no common word, but it is in plain view.
        unseen[first], unseen[last] = False, True
        while tempting and unseen[last] and tried < _PATIENCE:
            _, moves, word = heappop(tempting)
            tried += 1
            for other in filter(unseen.__getitem__, beside(word)):
                unseen[other] = False
                off = doubt[other] + moves * _PER_MOVE + rng.random() * _WHIM
                heappush(tempting, (off, moves + 1, other))
        return tried

    return geometric_mean([words_tried(*way) for way in (ends, ends[::-1]) * (_SOLVERS // 2)])


class _Obscurity:
    """How slow each word is to come to mind. A solver knows only the common ones."""

    def __init__(self, lexicon: Lexicon) -> None:
        graph, ranks = lexicon.graph, frequency_ranks(lexicon.spelling.language, lexicon.length)
        rank = ranks.of_each(graph.words)
        ranked = np.log2(np.maximum(rank / _RANKS_ALWAYS_AT_HAND, 1)) * _PER_DOUBLING_OF_RANK
        unranked = np.where(graph.ends, _UNRANKED_END, _UNRANKED_OTHER)
        self.of_words = np.where(rank, ranked, unranked).astype(np.float32)
        self.bytes = self.of_words.nbytes + lexicon.bytes


_obscurity = kept(_Obscurity)
