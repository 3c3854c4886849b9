"""Comparing a list with the bundled English dictionary."""

from collections.abc import Set

from bot.words.bundled import bundled_tier
from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS

_BUNDLED_SPELLING = Spelling(fold_accents=True)


def in_tier(words: Set[str], name: str) -> frozenset[str]:
    """Those of the words that are in a bundled tier, where café is spelled cafe."""
    tier = bundled_tier(name)
    return frozenset(
        word
        for word in words
        if (word if word.isascii() else _BUNDLED_SPELLING.normalise(word)) in tier
    )


def is_plainly_english(words: Set[str]) -> bool:
    comparable = {word for word in words if len(word) in WORD_LENGTHS}
    if not comparable:
        return False
    unknown = comparable - bundled_tier("accepted") - bundled_tier("offensive")
    known = 1 - len(unknown) / len(comparable)
    if known >= 0.7 or known < 0.2:
        return known >= 0.7
    # A huge English list is mostly obscure words, but it lacks few of the common ones.
    lengths = set(map(len, comparable))
    common = {word for word in bundled_tier("common") if len(word) in lengths}
    return len(common & comparable) >= 0.7 * len(common)
