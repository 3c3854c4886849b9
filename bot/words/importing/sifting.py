"""Which entries are words, and why the others are not."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from math import inf

from bot.words.importing.entries import Entries, bare
from bot.words.importing.options import ReadOptions
from bot.words.importing.report import Reason, Report
from bot.words.spelling import INVISIBLE_LETTERS, Spelling, is_letters
from bot.words.wordlist import WORD_LENGTHS

# UTF-8 that was opened as Windows-1252 and saved again: café as cafÃ©.
_GARBLED = re.compile("\ufffd|[ÂÃÄÅÐÑ][\x80-\xbf€‚ƒ„†‡ˆ‰‹Œ˜™›œŸ]|Ã[Šš–—“”]")
_NEARLY_ALL = 0.85
# Normalising takes the square of the length of a run of combining marks.
_LONGEST_NORMALISED = 100


@dataclass(frozen=True)
class Sifted:
    counts: dict[str, float]
    """Each word as the dictionary spells it, with its count, or 0 if it has none."""
    spellings: dict[str, str]
    """How the list writes a word, where that is different."""
    blank: set[str]
    """The words whose count was left out."""


def sift(entries: Entries, spelling: Spelling, options: ReadOptions, report: Report) -> Sifted:
    candidates = list(_candidates(entries, report))
    capitalised = sum(text != text.lower() for text, _ in candidates)
    # Where nearly everything has capitals, they don't mark names.
    capitals_matter = capitalised < _NEARLY_ALL * len(candidates)
    skip_names = capitals_matter and not (options.keep_capitalised or options.spelling)
    skip_abbreviations = not options.spelling and (
        sum(_has_inner_capital(text) for text, _ in candidates) <= len(candidates) / 2
    )
    counts: dict[str, float] = {}
    spellings: dict[str, str] = {}
    blank = set()
    for text, given in candidates:
        if (word := spelling.normalise(text)) == text:
            word = text  # One string in memory, not two.
        if not is_letters(word):
            report.skip(Reason.NOT_LETTERS, text)
        elif options.for_server and len(word) not in WORD_LENGTHS:
            report.skip(Reason.TOO_SHORT if len(word) < WORD_LENGTHS[0] else Reason.TOO_LONG, text)
        elif skip_names and text != text.lower():
            report.skip(Reason.CAPITALISED, text)
        elif skip_abbreviations and _has_inner_capital(text):
            report.skip(Reason.ABBREVIATION, text)
        else:
            count = given or 0.0
            if given is None:
                blank.add(word)
            if word in counts:
                report.skip(Reason.REPEATED, text)
            # Of several that fold alike: the most used, else the plain one, else the first.
            if (count, text == word) > (counts.get(word, -inf), False):
                as_written = capitals_matter and not _has_inner_capital(text)
                form = unicodedata.normalize("NFKC", text) if as_written else spelling.lower(text)
                if form == word:
                    spellings.pop(word, None)
                else:
                    spellings[word] = form
            counts[word] = counts[word] + count if word in counts else count
    return Sifted(counts, spellings, blank)


def _has_inner_capital(text: str) -> bool:
    """UKW and GmbH have, but not Haus, nor the Dutch IJssel."""
    rest = text[2:] if text.startswith("IJ") else text[1:]
    return rest != rest.lower()


def _candidates(entries: Entries, report: Report) -> Iterator[tuple[str, float | None]]:
    for entry, count in zip(entries.texts, entries.counts or repeat(0.0), strict=False):
        text = entry if entry.isalpha() else bare(entry)
        if not text.isascii():
            text = INVISIBLE_LETTERS.sub("", text)  # Nobody could type them back.
        if len(text) > _LONGEST_NORMALISED and not text.isascii() and is_letters(text):
            report.skip(Reason.TOO_LONG, entry)
        elif not text.isascii() and _GARBLED.search(text):
            report.skip(Reason.GARBLED, entry)
        elif is_letters(text):
            yield text, count
        elif text.endswith("%") and text[:-1].isalpha():
            report.skip(Reason.DOUBTFUL, entry)
        else:
            report.skip(Reason.PHRASE if " " in text else Reason.NOT_LETTERS, entry)
