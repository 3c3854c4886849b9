"""What whoever sends a list may say about it."""

import re
from collections import Counter
from dataclasses import dataclass

from bot.errors import Refusal
from bot.words.bundled import LANGUAGES, spelling_of
from bot.words.importing.report import excerpt
from bot.words.spelling import HEBREW_FINALS, Spelling, is_letters


@dataclass(frozen=True)
class ReadOptions:
    language: str | None = None
    fold_accents: bool | None = None
    """None follows the language."""
    keep_capitalised: bool = False
    alphabet: str | None = None
    for_server: bool = True
    """False keeps words of any length, and offensive ones."""
    spelling: Spelling | None = None
    """That of the dictionary which the words are for. It stands in for the options above."""


def chosen_spelling(options: ReadOptions, language: str | None) -> tuple[Spelling, bool]:
    """The rules to read by, and whether their dial is settled or must come from the list."""
    if options.spelling:
        return options.spelling, True
    # English lists keep café apart from cafe, whether the language is named or recognised.
    usual = spelling_of(language) if language in LANGUAGES and language != "en" else None
    fold = options.fold_accents
    if fold is None:
        fold = usual is not None and usual.fold_accents
    if options.alphabet:
        dial = _chosen_alphabet(options.alphabet, language)
        return Spelling(dial, fold, language, set(dial).isdisjoint(HEBREW_FINALS)), True
    if usual and usual.fold_accents == fold:
        return usual, True
    return Spelling(fold_accents=fold, language=language, merge_finals=True), False


def _chosen_alphabet(text: str, language: str | None) -> str:
    """A moderator's own dial."""
    spelling = Spelling("ı" if "ı" in text or "İ" in text else "", language=language)
    letters = spelling.normalise(re.sub(r"[\s,]+", "", text))
    if len(letters) < 2 or not is_letters(letters):
        raise Refusal(
            "“{text}” is not an alphabet. Write out every letter, in order.", text=excerpt(text)
        )
    letter, count = Counter(letters).most_common(1)[0]
    if count == 1:
        return letters
    raise Refusal(
        "The alphabet has “{letter}” more than once. Give each letter once.", letter=letter
    )
