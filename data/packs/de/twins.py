"""Spellings that stand in for the standard one: Swiss, from before 1996, or without umlauts."""

import re
from collections.abc import Iterator, Set

# The short vowels of verbs and adjectives, after which ß became ss in 1996: riß, goß, paßt.
_OLD_SHARP = re.compile("((?<!e)i|(?<!i)e|(?<!st|gr|bl)o|(?<!s)p[aä]|[lfhn][aä]|[mwk][uü])ß")
# What is written, and what the standard has there.
_STAND_INS = (
    *(("ss", "ß"), ("ß", "ss"), ("ae", "ä"), ("oe", "ö"), ("ue", "ü")),
    *(("ph", "f"), ("th", "t"), ("auh", "au"), ("ruh$", "ru"), ("p(?=s?$)", "pp")),
)


def _standard_forms(word: str) -> Iterator[str]:
    for written, standard in _STAND_INS:
        for found in re.finditer(written, word):
            yield word[: found.start()] + standard + word[found.end() :]


def reformed(word: str, standard: Set[str]) -> str:
    """Morphy has some verbs and adjectives only as they were spelt before 1996."""
    return word if word in standard or not word.islower() else _OLD_SHARP.sub(r"\1ss", word)


def is_twin(word: str, standard: Set[str]) -> bool:
    """Both are in lower case. Masse is no twin of Maße, as the standard has both."""
    return word not in standard and not standard.isdisjoint(_standard_forms(word))
