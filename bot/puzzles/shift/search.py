"""The nearest words to a lock's letters."""

from collections.abc import Set
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from bot.puzzles.game import Puzzle
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import wraps
from bot.puzzles.tables import kept
from bot.words.sorted_words import SortedWords

RUNNER_UP_SLACK = 2


def sweep_words(
    puzzle: Puzzle, lexicon: Lexicon, blocked: Set[str] = frozenset()
) -> dict[str, int]:
    """The common words within par + 2, nearest first, each with its distance.

    No offensive or coarse word is common. `blocked` is those blocked since the lock was made.
    """
    near = nearest_words(lexicon, puzzle.start, wraps(puzzle.options), RUNNER_UP_SLACK)
    return {
        word: near[word]
        for word in sorted(near, key=near.__getitem__)
        if lexicon.is_common(word) and word not in blocked
    }


def nearest_words(lexicon: Lexicon, letters: str, wrap: bool, slack: int = 0) -> dict[str, int]:
    """Accepted words at par, or up to `slack` moves past it, each with its distance."""
    return on_dials(lexicon.accepted, lexicon.spelling.alphabet).nearest(letters, wrap, slack)


def nearest_banned(lexicon: Lexicon, letters: str, wrap: bool) -> dict[str, int]:
    listed = (lexicon.words.offensive, lexicon.added, lexicon.blocked)
    return _banned(*listed, lexicon.length, lexicon.spelling.alphabet).nearest(letters, wrap, 0)


class _OnDials:
    """Dials turn independently, so a BFS distance is the sum of each dial's turns."""

    def __init__(self, words: SortedWords, alphabet: str) -> None:
        self.words, self._alphabet = words, alphabet
        letters = words.letters()
        last = max(int(letters.max(initial=0)), *map(ord, alphabet))
        places = np.full(last + 1, -1, np.min_scalar_type(-len(alphabet) - 1))
        places[list(map(ord, alphabet))] = np.arange(len(alphabet))
        self.places = places[letters]
        """A row for each dial, with the place on it of each word's letter."""
        if not (dialled := (self.places >= 0).all(axis=0)).all():
            self.places = np.ascontiguousarray(self.places[:, dialled])
            self.words = SortedWords.of(compress(words, dialled), words.length)
        self._total = np.min_scalar_type(len(alphabet) * words.length)
        self.bytes = self.places.nbytes + self.words.bytes

    def moves(self, letters: str, wrap: bool) -> NDArray[np.unsignedinteger]:
        """The distance to each word."""
        start = np.array([[self._alphabet.index(letter)] for letter in letters], self.places.dtype)
        turns = np.abs(self.places - start)
        if wrap:
            turns = np.minimum(turns, len(self._alphabet) - turns)
        moves: NDArray[np.unsignedinteger] = np.add.reduce(turns, dtype=self._total)
        return moves

    def nearest(self, letters: str, wrap: bool, slack: int) -> dict[str, int]:
        if not self.words:
            return {}
        moves = self.moves(letters, wrap)
        most = min(moves.item(moves.argmin()) + slack, len(self._alphabet) * len(letters))
        return {self.words[i]: moves.item(i) for i in (moves <= most).nonzero()[0].tolist()}


on_dials = kept(_OnDials)


@kept
def _banned(
    offensive: frozenset[str],
    added: frozenset[str],
    blocked: frozenset[str],
    length: int,
    alphabet: str,
) -> _OnDials:
    return _OnDials(SortedWords.of(offensive - added | blocked, length), alphabet)
