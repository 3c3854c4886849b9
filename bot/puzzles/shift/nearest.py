"""Lock distances from one string to every word at once."""

from collections.abc import Iterable, Mapping
from sys import getsizeof

import numpy as np
from numpy.typing import NDArray

Moves = NDArray[np.unsignedinteger]

_MOST_PRECOMPUTED_BYTES = 8 * 2**20
_BYTES_OF_A_ROW = 200


class _Rows:
    """For one dial: the moves from a letter to every word's letter, worked out when asked for."""

    def __init__(
        self, column: Moves, alphabet: str, wrap: bool, kind: np.dtype[np.generic]
    ) -> None:
        self._column, self._alphabet, self._wrap, self._kind = column, alphabet, wrap, kind

    def __getitem__(self, letter: str) -> Moves:
        size = len(self._alphabet)
        gaps = np.abs(np.arange(size) - self._alphabet.index(letter))
        turns = np.minimum(gaps, size - gaps) if self._wrap else gaps
        row: Moves = turns.astype(self._kind).take(self._column)
        return row


class DistanceTable:
    """Dials turn independently, so a BFS distance is a sum of one row per dial."""

    def __init__(self, words: Iterable[str], length: int, alphabet: str, wrap: bool) -> None:
        """`words` must be in order."""
        on_dial, size = frozenset(alphabet).issuperset, len(alphabet)
        self._words = [word for word in words if len(word) == length and on_dial(word)]
        places = {ord(letter): place for place, letter in enumerate(alphabet)}
        spelt = "".join(self._words).translate(places).encode("utf-32-le", "surrogatepass")
        columns = np.frombuffer(spelt, "<u4").astype(np.min_scalar_type(size)).reshape(-1, length).T
        kind = np.min_scalar_type((size // 2 if wrap else size - 1) * length)
        lazy = [_Rows(column, alphabet, wrap, kind) for column in columns]
        precomputed = size * length * (len(self._words) * kind.itemsize + _BYTES_OF_A_ROW)
        self._rows: list[Mapping[str, Moves] | _Rows] = list(lazy)
        self.bytes = getsizeof(self._words) + columns.nbytes
        if self._words and precomputed <= _MOST_PRECOMPUTED_BYTES:
            self._rows = [{letter: rows[letter] for letter in alphabet} for rows in lazy]
            self.bytes = getsizeof(self._words) + precomputed

    def nearest(self, letters: str, slack: int = 0) -> dict[str, int]:
        """The nearest words, and those up to `slack` moves farther, with their distances."""
        if not self._words:
            return {}
        rows = self._rows
        moves: Moves = rows[0][letters[0]] + rows[1][letters[1]]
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
