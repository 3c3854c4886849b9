"""The one reader of the words in what a person typed."""

import re
import unicodedata
from functools import lru_cache

from bot.words.spelling import INVISIBLE_LETTERS, Spelling

_LONGEST_QUOTED = 20
_CUSTOM_EMOJI = re.compile(r"<a?:\w{1,32}:\d{1,20}>")
# A zero-width space parts two words, but is a stray in a piece too short to be one.
_UNSEEN_GAP = re.compile(r"(?<=[^\s\u200b]{3})\u200b+(?=[^\s\u200b]{3})")
# Every spelling leaves these letters as they are.
_PLAIN = re.compile("[a-z ]*")
# Matched against each character's role: Letter, Mark, Digit, Apostrophe, Joiner or a space.
_WORD = re.compile("L[LM]*(?:AL[LM]*)*")
_ENTRY = re.compile("D*L[LMD]*(?:[AJ][LD][LMD]*)*|D+")
# Normalising sorts each run of marks, in quadratic time. No script needs a longer run.
_EXCESS_MARKS = re.compile("(?<=M{8})M")


def visible(text: str) -> str:
    """The text without the characters that can't be seen."""
    if text.isascii():
        return text
    text = INVISIBLE_LETTERS.sub("", _UNSEEN_GAP.sub(" ", text))
    return "".join(c for c in text if unicodedata.category(c) != "Cf")


def narrowed(text: str) -> str:
    """The visible text, with full-width and styled letters, digits and signs as ASCII."""
    pairs = ((c, unicodedata.normalize("NFKC", c)) for c in visible(text))
    return "".join(plain if len(plain) == 1 and plain.isascii() else c for c, plain in pairs)


def typed_words(text: str, spelling: Spelling) -> list[str]:
    """The words of an answer. Whatever isn't a letter parts them, but `don't` stays whole."""
    if _PLAIN.fullmatch(text):
        return text.split()
    return [spelling.normalise(word) for word in _find(_WORD, text)]


def typed_entries(text: str, spelling: Spelling) -> list[str]:
    """Words meant singly, not as a route: `half-wit` and `mp3` stay whole, to be refused."""
    return [spelling.normalise(each) for each in typed_options(text) if not each.isdecimal()]


def typed_options(text: str) -> list[str]:
    """The entries and numbers after a command, not yet spelt as any dictionary would."""
    return _find(_ENTRY, text)


def typed_word(text: str, spelling: Spelling) -> str:
    """The one word asked for. If the text has several or none, what comes back is no word."""
    return " ".join(typed_entries(text, spelling)) or visible(text).strip()[:_LONGEST_QUOTED]


def quoted(word: str, spelling: Spelling) -> str:
    """A typed word as a message repeats it."""
    cut = word if len(word) <= _LONGEST_QUOTED else word[:_LONGEST_QUOTED] + "…"
    return spelling.capitals(cut)


def _find(shape: re.Pattern[str], text: str) -> list[str]:
    text = _CUSTOM_EMOJI.sub(" ", visible(text))
    roles = _EXCESS_MARKS.sub(" ", "".join(map(_role, text)))
    return [text[found.start() : found.end()] for found in shape.finditer(roles)]


@lru_cache(maxsize=4096)
def _role(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character)
    if plain in "'‘’" or character == "´":
        return "A"
    if plain in "-‐·.*_@&":
        return "J"
    # Ⓒ is a letter in disguise, but ™ is a sign.
    category = unicodedata.category(plain if len(plain) == 1 else character)
    return {"Nd": "D", "Mn": "M", "Mc": "M"}.get(category, "L" if category[0] == "L" else " ")
