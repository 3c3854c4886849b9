"""Entries: the pieces of a file that should each be a word, still as they were typed."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

_Item = TypeVar("_Item")
_SAMPLE_SIZE = 1000

SEPARATORS = "\t;,|，、"
ANY_SEPARATOR = re.compile(f"[{SEPARATORS}]")
LIST_MARKER = re.compile(
    r"""(?: [-*+>][ ]+ | [•·‣⁃–—→⇒■-◿★☆☐-☒✓-❖➔-➾][ ]*  # bullets
          | \[[ xX]\][ ]+                     # tick boxes
          | \d+[ ]+[-–][ ]+ | \#\d+[.):]?[ ]+ | [(\[]?\d+[.):\]]\)?(?!\d)[ ]*
          | (?:[a-z]|[ivx]{2,5})[.)][ ]+
        ){1,3}""",
    re.VERBOSE,
)
ANNOTATED = re.compile(
    r"([^\s,;|:=(]++)(?: *[:=] *| *(?=\()| +(?:[-–—]+|->|→|#|//) +| +(?=[\[#]))(\S.*)"
)
"""A word, then its definition, count or comment: `cold - chilly`, `cold: 900`, `cold (adj)`."""
_WRAPPING = " \t\"'“”„‘’«»`*_[]"
_12DICTS_MARKS = "!+=^<&#~$"


@dataclass(frozen=True)
class Entries:
    texts: list[str]
    counts: list[float | None] | None = None
    """How often each is used, when the file says. None is a blank."""


def bare(entry: str) -> str:
    """The entry without its numbering, quotes, marks or annotation."""
    entry = entry.strip()
    if marker := LIST_MARKER.match(entry):
        entry = entry[marker.end() :]
    if annotated := ANNOTATED.match(entry):
        entry = annotated[1]
    inner = entry.strip(_WRAPPING)
    # A lone apostrophe is part of the spelling: 'tis, dogs'.
    lone_apostrophe = entry.replace(inner, "", 1) in ("'", "’")
    return entry if lone_apostrophe else inner.rstrip(_12DICTS_MARKS)


def is_wordlike(entry: str) -> bool:
    """Meant as one word, even if it will be skipped: `card's` is, `2nd` and `a b` are not."""
    text = bare(entry)
    return text[:1].isalpha() and not re.search(r"[\s\d]", text)


def is_word_list(pieces: Sequence[str]) -> bool:
    filled = [piece for piece in sample(pieces) if piece.strip()]
    return len(filled) > 2 and share(filled, is_wordlike) > 0.8


def sample(items: Sequence[_Item]) -> Sequence[_Item]:
    """Spread over the whole file, whose start is often unlike the rest."""
    return items[:: len(items) // _SAMPLE_SIZE | 1]


def share(items: Sequence[_Item], test: Callable[[_Item], object]) -> float:
    return sum(1 for item in items if test(item)) / len(items) if items else 0.0
