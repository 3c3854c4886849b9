"""The letters that a player can tap. They are the same at every word, so they give nothing away."""

from collections import Counter
from sys import getsizeof

from bot.puzzles.lexicon import Lexicon


class _ByUse:
    def __init__(self, lexicon: Lexicon) -> None:
        uses = Counter(lexicon.spelling.alphabet + "".join(lexicon.words.accepted))
        self.letters = "".join(sorted(uses, key=lambda letter: (-uses[letter], letter)))
        self.bytes = getsizeof(self.letters)


def letters(lexicon: Lexicon) -> list[str]:
    """The dial's and any others that the words hold, the most used first."""
    listed = lexicon.shared.derived(_ByUse).letters
    return [*listed, *sorted(set("".join(lexicon.added)).difference(listed))]


def in_order(keys: list[str], lexicon: Lexicon) -> list[str]:
    dial = lexicon.spelling.alphabet
    return sorted(keys, key=lambda key: (key not in dial, dial.find(key), key))
