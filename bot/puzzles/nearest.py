"""Lock distances from one string to every word at once."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray


class DistanceTable:
    """Dials turn independently, so a BFS distance is a sum of one precomputed row per dial."""

    def __init__(self, words: Iterable[str], length: int, alphabet: str, wrap: bool) -> None:
        self._places = {letter: place for place, letter in enumerate(alphabet)}
        on_dial = frozenset(alphabet).issuperset
        self._words = sorted(word for word in words if len(word) == length and on_dial(word))
        size = len(alphabet)
        gaps = np.abs(np.arange(size)[:, None] - np.arange(size))
        turns = np.minimum(gaps, size - gaps) if wrap else gaps
        turns = turns.astype(np.min_scalar_type(int(turns.max()) * length))
        spelt = np.fromiter(map(self._places.__getitem__, "".join(self._words)), np.intp)
        columns = spelt.reshape(-1, length).T
        self._rows = [dict(zip(alphabet, turns.take(c, axis=1), strict=True)) for c in columns]

    def nearest(self, letters: str, slack: int = 0) -> dict[str, int]:
        """The nearest words, and those up to `slack` moves farther, with their distances."""
        if not self._words:
            return {}
        rows = self._rows
        moves: NDArray[np.unsignedinteger] = rows[0][letters[0]] + rows[1][letters[1]]
        for place in range(2, len(rows)):
            moves += rows[place][letters[place]]
        first = int(moves.argmin())
        if not slack and moves.itemsize == 1:
            return self._tied_with(first, moves.tobytes())
        reach = moves.item(first) + slack
        return {self._words[i]: moves.item(i) for i in (moves <= reach).nonzero()[0].tolist()}

    def _tied_with(self, index: int, moves: bytes) -> dict[str, int]:
        """Searching bytes for the few words at par takes a fraction of numpy's time to start."""
        par, found = moves[index], {}
        while index >= 0:
            found[self._words[index]] = par
            index = moves.find(par, index + 1)
        return found

    def __len__(self) -> int:
        return len(self._words)
