"""What a person may have meant who has no key for ä, ö, ü or ß, or who learnt the old spelling."""

import re
from collections.abc import Iterator
from itertools import product

from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS

# A plain u is never read as ü: on a lock, that would point to the next letter of the dial.
_STANDS_FOR = {"ae": "ä", "oe": "ö", "ue": "ü", "ss": "ß", "ß": "ss"}
_STAND_IN = re.compile(f"({'|'.join(_STANDS_FOR)})")


def respellings(word: str, spelling: Spelling) -> Iterator[str]:
    """Those of a playable length, in the dictionary's own letters: kühl for kuehl."""
    if len(_STAND_IN.sub("_", word)) > WORD_LENGTHS[-1]:  # Even the shortest is too long.
        return
    letters = set(spelling.alphabet)
    choices = (
        (part, other) if (other := _STANDS_FOR.get(part)) and letters >= set(other) else (part,)
        for part in _STAND_IN.split(word)
    )
    for each in map("".join, product(*choices)):
        if each != word and len(each) in WORD_LENGTHS:
            yield each
