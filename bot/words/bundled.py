"""The dictionaries that ship with the bot. Each is read from disk when it is asked for."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from bot.words.spelling import Spelling
from bot.words.wordlist import WordList

DEFAULT_LANGUAGE = "en"
_SPELLINGS = {
    "en": Spelling(fold_accents=True, language="en"),
    "de": Spelling("aäbcdefghijklmnoöpqrsßtuüvwxyz", language="de"),
    "es": Spelling("abcdefghijklmnñopqrstuvwxyz", fold_accents=True, language="es"),
    "fr": Spelling(fold_accents=True, language="fr"),
    "pt": Spelling(fold_accents=True, language="pt"),
}
LANGUAGES = tuple(_SPELLINGS)


def bundled_for(language: str | None) -> str:
    """Whose dictionary serves a language. One may have a translation and no dictionary."""
    return language if language in _SPELLINGS else DEFAULT_LANGUAGE


def spelling_of(code: str) -> Spelling:
    return _SPELLINGS[code]


def _words_in(name: str, code: str) -> list[str]:
    folder = files("data") / "english" if code == "en" else files("data") / "packs" / code
    return (folder / f"{name}.txt").read_text("utf-8").split()


def bundled_tier(name: str, code: str = DEFAULT_LANGUAGE) -> frozenset[str]:
    return frozenset(_words_in(name, code))


def by_frequency(code: str | None = DEFAULT_LANGUAGE) -> list[str]:
    """The common words, the most used first. A language that isn't bundled has none."""
    return _words_in("by-frequency", code) if code in _SPELLINGS else []


def frequency_ranks(code: str | None, length: int) -> Mapping[str, int]:
    """Of the common words of one length, where the most used word of any length is 1."""
    return _ranks(code, length) if code in _SPELLINGS else {}


@cache
def _ranks(code: str, length: int) -> Mapping[str, int]:
    return {word: rank for rank, word in enumerate(by_frequency(code), 1) if len(word) == length}


def related_pairs() -> list[tuple[str, str]]:
    """Only English has these."""
    words = _words_in("related", "en")
    return list(zip(words[::2], words[1::2], strict=True))


def true_forms(code: str) -> list[str]:
    """The words with a capital or an accent that the tiers leave out."""
    return [] if code == "en" else _words_in("spellings", code)


def bundled(code: str = DEFAULT_LANGUAGE) -> WordList:
    return WordList(
        accepted=bundled_tier("accepted", code),
        common=bundled_tier("common", code),
        ends=bundled_tier("ends", code),
        offensive=bundled_tier("offensive", code),
        spelling=spelling_of(code),
        spellings={spelling_of(code).normalise(form): form for form in true_forms(code)},
    )
