"""Which entries are words, and why the others are not."""

import re
from collections.abc import Iterator
from itertools import repeat

from bot.words.importing.entries import Entries, bare
from bot.words.importing.report import Reason, Report
from bot.words.spelling import Spelling, is_letters
from bot.words.wordlist import WORD_LENGTHS

# UTF-8 that was opened as Windows-1252 and saved again: café as cafÃ©.
_GARBLED = re.compile("\ufffd|[ÂÃÄÅÐÑ][\x80-\xbf€‚ƒ„†‡ˆ‰‹Œ˜™›œŸ]|Ã[Šš–—“”]")
_NEARLY_ALL = 0.85
# Normalising takes the square of the length of a run of combining marks.
_LONGEST_NORMALISED = 100


def sift(
    entries: Entries,
    spelling: Spelling,
    report: Report,
    *,
    keep_capitalised: bool,
    any_length: bool,
) -> dict[str, float]:
    """Each word as the dictionary spells it, with its count, or 0 if it has none."""
    candidates = list(_candidates(entries, report))
    capitalised = sum(text != text.lower() for text, _ in candidates)
    # Where nearly everything has capitals, they don't mark names.
    skip_capitalised = not keep_capitalised and capitalised < _NEARLY_ALL * len(candidates)
    words: dict[str, float] = {}
    for text, count in candidates:
        word = spelling.normalise(text)
        if not is_letters(word):
            report.skip(Reason.NOT_LETTERS, text)
        elif not any_length and len(word) not in WORD_LENGTHS:
            report.skip(Reason.TOO_SHORT if len(word) < WORD_LENGTHS[0] else Reason.TOO_LONG, text)
        elif skip_capitalised and text != text.lower():
            report.skip(Reason.CAPITALISED, text)
        elif word in words:
            report.skip(Reason.REPEATED, text)
            words[word] += count
        else:
            words[word] = count
    return words


def _candidates(entries: Entries, report: Report) -> Iterator[tuple[str, float]]:
    for entry, count in zip(entries.texts, entries.counts or repeat(0.0), strict=False):
        text = entry if entry.isalpha() else bare(entry)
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
