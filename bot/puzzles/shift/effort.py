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
from sys import getsizeof

from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import Dial
from bot.puzzles.shift.reels import REACH
from bot.words.bundled import by_frequency

_PULL_PER_MOVE = 0.4
# Each dial away from the middle row is one more letter to hold in mind.
_PULL_PER_DIAL_TURNED = 0.7
_PULL_OUT_OF_VIEW = 0.3
_RANKS_ALWAYS_AT_HAND = 1500
_UNRANKED_END, _UNRANKED_OTHER = 0.7, 0.35
_WORDS_READ = 5000
_EDGE = " "


@dataclass
class _Reader:
    familiarity: Mapping[str, float]
    """The chance that a word comes to mind, for those whose frequency is known."""
    pairs: Mapping[tuple[str, str], float]
    """How a pair of letters draws the eye, where a pair never seen counts 1."""
    bytes: int


def effort(lexicon: Lexicon, dial: Dial, start: str, answers: Iterable[str]) -> float:
    """The glances that it takes to spot one of the common par words, in doublings."""
    reader = lexicon.shared.derived(_reader)

    def spotted(word: str) -> float:
        unranked = _UNRANKED_END if word in lexicon.words.ends else _UNRANKED_OTHER
        looks = prod(reader.pairs.get(pair, 1) for pair in _pairs(word))
        nearness = prod(map(_pull, map(dial.offset, start, word)))
        return looks * nearness * reader.familiarity.get(word, unranked)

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


def _reader(lexicon: Lexicon) -> _Reader:
    common = lexicon.sorted_common
    seen = Counter(p for word in common[:: len(common) // _WORDS_READ + 1] for p in _pairs(word))
    pairs = {pair: sqrt(count + 1) for pair, count in seen.items()}
    familiarity = {
        word: min(1, sqrt(_RANKS_ALWAYS_AT_HAND / rank))
        for rank, word in enumerate(by_frequency(lexicon.spelling.language), 1)
        if lexicon.is_common(word)
    }
    tables = (familiarity, pairs)
    weight = sum(getsizeof(t) + sum(getsizeof(key) + getsizeof(0.0) for key in t) for t in tables)
    return _Reader(familiarity, pairs, weight)
