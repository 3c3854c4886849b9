"""The locks that open on one word, all measured at once against the words around it."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import Dial
from bot.puzzles.shift.search import RUNNER_UP_SLACK, on_dials
from bot.puzzles.tables import kept
from bot.words.sorted_words import SortedWords

SWEEP_SIZES = range(3, 9)


class Scramble(NamedTuple):
    start: str
    off_sweep: int
    """By how many words its sweep is too small or too large."""
    rivals: int
    """How many other common words are at par."""


class Scrambles:
    """The starts that are `par` moves from a common word, with no word nearer and a runner-up.

    It measures up to `work` distances, and so only some of the starts if words are crowded.
    """

    def __init__(
        self, lexicon: Lexicon, dial: Dial, word: str, par: int, rng: Random, work: int
    ) -> None:
        self._alphabet, size = dial.alphabet, len(dial.alphabet)
        words = on_dials(lexicon.accepted, dial.alphabet)
        # No word further from this one can be in the sweep of any of its locks.
        near = (words.moves(word, dial.wrap) <= 2 * par + RUNNER_UP_SLACK).nonzero()[0]
        common = _common(words.words, lexicon.words.common).flags[near]
        ways = turnings(len(word), par)
        tried = min(work // len(near) + 1, len(ways))
        first = rng.randrange(len(ways))
        starts = ways.take(np.arange(first, first + tried), 0, mode="wrap")
        starts += np.array([dial.alphabet.index(letter) for letter in word], starts.dtype)
        starts = starts % size if dial.wrap else starts[((starts >= 0) & (starts < size)).all(1)]
        moves = np.zeros((len(starts), len(near)), np.uint8)
        for places, letters in zip(starts.T, words.places.take(near, 1), strict=True):
            moves += _turns(size, dial.wrap).take(letters, 1).take(places, 0)
        at_par = moves.min(1) == par
        to_common = moves[at_par][:, common]
        sizes = (to_common <= par + RUNNER_UP_SLACK).sum(1)
        off = np.maximum(np.maximum(SWEEP_SIZES[0] - sizes, sizes - SWEEP_SIZES[-1]), 0)
        fair = (sizes > 1).nonzero()[0]
        self._order = fair[off[fair].argsort(kind="stable")]
        self._starts, self._off, self._rivals = starts[at_par], off, (to_common == par).sum(1) - 1
        self.with_sweep = np.count_nonzero(off == 0) * len(ways) / tried
        """About how many have a sweep of the right size, with those that it didn't measure."""

    def __iter__(self) -> Iterator[Scramble]:
        """Those with the best sweeps first."""
        for index in self._order.tolist():
            start = "".join([self._alphabet[place] for place in self._starts[index].tolist()])
            yield Scramble(start, self._off.item(index), self._rivals.item(index))


class _Flags(NamedTuple):
    flags: NDArray[np.bool_]
    bytes: int


@kept
def _common(words: SortedWords, common: SortedWords) -> _Flags:
    return _Flags(words.among(common), len(words) + words.bytes + common.bytes)


@cache
def _turns(size: int, wrap: bool) -> NDArray[np.uint8]:
    """From each place on a dial to each other."""
    turns = abs(np.arange(size)[:, None] - np.arange(size))
    return np.array(np.minimum(turns, size - turns) if wrap else turns, np.uint8)


@cache
def turnings(dials: int, moves: int) -> NDArray[np.int16]:
    """Every way to spend exactly that many moves, mixed so that any run is a fair sample."""
    ways: list[tuple[int, ...]] = [()]
    for _ in range(dials):
        spare = ((way, moves - sum(map(abs, way))) for way in ways)
        ways = [(*way, offset) for way, left in spare for offset in range(-left, left + 1)]
    ways = [way for way in ways if sum(map(abs, way)) == moves]
    return np.array(Random(0).sample(ways, len(ways)), np.int16)
