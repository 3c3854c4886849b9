"""What can be wrong with a translation."""

import re
from itertools import pairwise
from string import Formatter

from babel.messages.pofile import read_po

from bot.puzzles.typed import typed_words
from bot.words import bundled

# What a value may add to a text with a limit: a word has at most eight letters.
_A_VALUE = "x" * 10
_LADDERS = ("COLD → CORD", "cord card ward")


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def _forms(text):
    return [text] if isinstance(text, str) else list(text)


def _values(text):
    parts = Formatter().parse(text)
    return {(name, spec, how) for _, name, spec, how in parts if name is not None}


def _commands(text):
    return set(re.findall(r"(?<![\w/])/[a-z]+", text))


def faults(message, code):
    """Of one entry in a .po file."""
    english, translated = _forms(message.id), _forms(message.string)
    if message.fuzzy or not all(translated):
        yield "is fuzzy" if message.fuzzy else "is not translated"
        return
    notes = " ".join(message.auto_comments)
    allowed = set().union(*map(_values, english))
    needed = allowed.intersection(*map(_values, english))
    for text in translated:
        try:
            values = _values(text)
        except ValueError:
            yield "has a stray brace"
            continue
        if not needed <= values <= allowed:
            yield "must have the same placeholders as the English"
        if _commands(text) != _commands(english[-1]):
            yield "must name the same /commands as the English"
        if any(text.count(mark) != english[-1].count(mark) for mark in ("**", "`")):
            yield "must have as many ** and ` as the English"
        limits = map(int, re.findall(r"At most (\d+) characters", notes))
        if (most := min(limits, default=1000)) < len(re.sub(r"\{.*?\}", _A_VALUE, text)):
            yield f"is over {most} characters"
        ending = re.escape(english[0].rpartition(".")[2])
        if "A file's name" in notes and not re.fullmatch(rf"[a-z-]+\.{ending}", text):
            yield "must be a-z and hyphens, with the same ending"
        if code in bundled.LANGUAGES and any(each in english[0] for each in _LADDERS):
            yield from _faults_of_example(text, code)


def _faults_of_example(text, code):
    chain = re.search(r"\w+(?: → \w+)+", text)
    words = typed_words(chain[0] if chain else text.rpartition(":")[2], bundled.spelling_of(code))
    if rare := set(words) - bundled.bundled_tier("common", code):
        yield f"has an example with words that aren't common: {sorted(rare)}"
    if len(words) < 3 or not all(map(_is_one_move, pairwise(words))):
        yield "needs an example in which each move changes one letter"


def _is_one_move(pair):
    return len(set(map(len, pair))) == 1 and sum(a != b for a, b in zip(*pair, strict=True)) == 1
