"""The letters that a player can tap. They are the same at every word, so they give nothing away."""

import numpy as np

from bot.puzzles.lexicon import Lexicon
from bot.puzzles.tables import kept
from bot.words.sorted_words import SortedWords


class _ByUse:
    def __init__(self, words: SortedWords, alphabet: str) -> None:
        counts = np.bincount(words.letters().ravel())
        uses = dict.fromkeys(alphabet, 1)
        for point in np.flatnonzero(counts).tolist():
            uses[chr(point)] = uses.get(chr(point), 0) + counts.item(point)
        self.letters = "".join(sorted(uses, key=lambda letter: (-uses[letter], letter)))
        self.bytes = words.bytes


_by_use = kept(_ByUse)


def letters(lexicon: Lexicon) -> list[str]:
    """The dial's and any others that the words hold, the most used first."""
    listed = _by_use(lexicon.words.accepted, lexicon.spelling.alphabet).letters
    return [*listed, *sorted(set("".join(lexicon.added)).difference(listed))]


def in_order(keys: list[str], lexicon: Lexicon) -> list[str]:
    dial = lexicon.spelling.alphabet
    return sorted(keys, key=lambda key: (key not in dial, dial.find(key), key))
