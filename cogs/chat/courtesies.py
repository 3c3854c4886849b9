"""Courtesies around a typed command, which ask for nothing more."""

import re
from collections.abc import Iterator

from bot.puzzles.typed import typed_options

# Not shown: input to match.
_COURTESY = (
    "please|pls|plz|kindly|thanks|thank you|thx|(?:for )?me|now|(?:can|could|would) you|hi|hey|"
    "hello|bitte|danke|por favor|gracias|s.il (?:te|vous) pla[iî]t|stp|svp|merci|obrigad[oa]"
)
_OPENING = re.compile(rf"^[\W_]*(?:{_COURTESY})\b", re.IGNORECASE)
_CLOSING = re.compile(rf"\b(?:{_COURTESY})[\W_]*$", re.IGNORECASE)
_MOST_AT_AN_END = 3
_LONGEST_PHRASE = 100


def trimmings(text: str) -> Iterator[str]:
    """The text itself, and then with more and more courtesies off its ends."""
    for shorter in _without(_CLOSING, text):
        yield from without_openings(shorter)


def without_openings(text: str) -> Iterator[str]:
    return _without(_OPENING, text)


def phrasings(text: str) -> list[str]:
    """The trimmings of a short text as bare words, to look up among set phrases."""
    return [bare(each) for each in trimmings(text)] if len(text) <= _LONGEST_PHRASE else []


def bare(text: str) -> str:
    return " ".join(typed_options(text)).lower().replace("’", "'")


def _without(courtesy: re.Pattern[str], text: str) -> Iterator[str]:
    yield text
    for _ in range(_MOST_AT_AN_END):
        text, found = courtesy.subn("", text, count=1)
        if not found:
            return
        yield text
