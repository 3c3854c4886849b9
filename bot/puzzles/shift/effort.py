"""How hard a lock is for a person, by a model of one searching its reels for a word.

The solver glances at one reading of the reels after another, a letter from each. The eye
favours letters near the dials, and pairs of letters that are usual in the language. A par
word is spotted when a glance lands on it and it comes to mind, as rarer words often don't.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import log2, prod, sqrt

from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import Dial
from bot.puzzles.shift.reels import REACH
from bot.puzzles.tables import kept
from bot.words.bundled import frequency_ranks
from bot.words.sorted_words import SortedWords

_PULL_PER_MOVE = 0.4
# Each dial away from the middle row is one more letter to hold in mind.
_PULL_PER_DIAL_TURNED = 0.7
_PULL_OUT_OF_VIEW = 0.3
_RANKS_ALWAYS_AT_HAND = 1500
_UNRANKED_END, _UNRANKED_OTHER = 0.7, 0.35
_WORDS_READ = 5000
_EDGE = " "
_BYTES_OF_A_PAIR = 120


@dataclass
class _Reader:
    pairs: Mapping[tuple[str, str], float]
    """How a pair of letters draws the eye, where a pair never seen counts 1."""
    bytes: int


def effort(lexicon: Lexicon, dial: Dial, start: str, answers: Iterable[str]) -> float:
    """The glances that it takes to spot one of the common par words, in doublings."""
    reader = _reader(lexicon.words.common)
    ranks = frequency_ranks(lexicon.spelling.language, lexicon.length)

    def comes_to_mind(word: str) -> float:
        if rank := ranks.of(word):
            return min(1, sqrt(_RANKS_ALWAYS_AT_HAND / rank))
        return _UNRANKED_END if word in lexicon.words.ends else _UNRANKED_OTHER

    def spotted(word: str) -> float:
        looks = prod(reader.pairs.get(pair, 1) for pair in _pairs(word))
        nearness = prod(map(_pull, map(dial.offset, start, word)))
        return looks * nearness * comes_to_mind(word)

    return log2(_every_reading(reader, dial, start) / sum(map(spotted, answers)))


def _pull(places: int) -> float:
    if not places:
        return 1
    in_view = 1 if abs(places) <= REACH else _PULL_OUT_OF_VIEW
    return _PULL_PER_MOVE ** abs(places) * _PULL_PER_DIAL_TURNED * in_view


def _every_reading(reader: _Reader, dial: Dial, start: str) -> float:
    """How much all the readings in view draw the eye together, summed a reel at a time."""
    pulls = {places: _pull(places) for places in range(-REACH, REACH + 1)}
    ending_in: dict[str, float] = {_EDGE: 1}
    for middle in start:
        ending_in = {
            letter: pull * _leading_to(reader, ending_in, letter)
            for places, pull in pulls.items()
            if (letter := dial.turned(middle, places))
        }
    return _leading_to(reader, ending_in, _EDGE)


def _leading_to(reader: _Reader, ending_in: Mapping[str, float], letter: str) -> float:
    return sum([draw * reader.pairs.get((last, letter), 1) for last, draw in ending_in.items()])


def _pairs(word: str) -> Iterable[tuple[str, str]]:
    return pairwise(_EDGE + word + _EDGE)


@kept
def _reader(common: SortedWords) -> _Reader:
    sample = range(0, len(common), len(common) // _WORDS_READ + 1)
    seen = Counter(_pairs(_EDGE.join(common[index] for index in sample)))
    pairs = {pair: sqrt(count + 1) for pair, count in seen.items()}
    return _Reader(pairs, common.bytes + len(pairs) * _BYTES_OF_A_PAIR)
