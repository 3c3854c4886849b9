"""Finding the words in what a player typed."""

import re

from bot.words.spelling import Spelling

_SEPARATORS = re.compile(r"[\s\d,;:.!()\[\]\"“”<>=/`|*_~•–—→⇒➡\ufe0f\u200b-]+")
_LONGEST_QUOTED = 20


def typed_words(text: str, spelling: Spelling) -> list[str]:
    return [word for word in _SEPARATORS.split(spelling.normalise(text)) if word]


def quoted(word: str, spelling: Spelling) -> str:
    """A typed word as a message repeats it."""
    cut = word if len(word) <= _LONGEST_QUOTED else word[:_LONGEST_QUOTED] + "…"
    return spelling.capitals(cut)
