"""The bundled definitions of English words. The first call reads a file: keep it off the loop."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Set
from enum import IntEnum
from functools import cache
from importlib.resources import as_file, files
from mmap import ACCESS_READ, mmap
from typing import NamedTuple

from bot.words.spelling import Spelling


class Band(IntEnum):
    """How often a word is met."""

    RARE = 0
    UNUSUAL = 1
    """Takes in the rarest fifteenth of the common words."""
    KNOWN = 2
    FAMILIAR = 3
    EVERYDAY = 4


class Meaning(NamedTuple):
    word: str
    definition: str
    band: Band


@cache
def _table() -> mmap:
    """Sorted lines, searched where they lie. A dict of them would take four times the memory."""
    with as_file(files("data") / "english" / "definitions.txt") as path, path.open("rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ)  # So that processes share it.


def _line_around(place: int) -> bytes:
    table = _table()
    return table[table.rfind(b"\n", 0, place) + 1 : table.find(b"\n", place)]


def meaning_of(word: str, spelling: Spelling, blocked: Set[str] = frozenset()) -> Meaning | None:
    """None in other languages, and where it would show a blocked word."""
    if spelling.language != "en" or not word.isascii():
        return None
    place = bisect_left(range(len(_table()) - 1), word.encode(), key=_line_around)
    found, band, definition = _line_around(place).decode().split("\t")
    if found != word or not blocked.isdisjoint([word, *re.findall(r"\w+", definition.lower())]):
        return None
    return Meaning(word, definition, Band(int(band)))


def least_known(
    words: Iterable[str], spelling: Spelling, blocked: Set[str], most: int
) -> tuple[Meaning, ...]:
    """The meanings of the rarest of these words, in the order given."""
    known = [each for word in dict.fromkeys(words) if (each := meaning_of(word, spelling, blocked))]
    rarest = sorted(known, key=lambda each: each.band)[:most]
    return tuple(each for each in known if each in rarest)
