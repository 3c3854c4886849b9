"""The dictionaries that ship with the bot. Each is read from disk when it is asked for."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from io import StringIO
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.words.sorted_words import SortedWords
from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS, OneLength, WordList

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


def _file(name: str, code: str) -> Traversable:
    folder = files("data") / "english" if code == "en" else files("data") / "packs" / code
    return folder / f"{name}.txt"


def bundled_words(name: str, code: str = DEFAULT_LANGUAGE) -> list[str]:
    return _file(name, code).read_text("utf-8").split()


def bundled_tier(name: str, code: str = DEFAULT_LANGUAGE) -> frozenset[str]:
    return frozenset(bundled_words(name, code))


def by_frequency(code: str | None = DEFAULT_LANGUAGE) -> list[str]:
    """The common words, the most used first. A language that isn't bundled has none."""
    return bundled_words("by-frequency", code) if code in _SPELLINGS else []


class Ranks(NamedTuple):
    """Of the common words of one length, where the most used word of any length is 1."""

    words: SortedWords
    numbers: NDArray[np.int32]

    def of(self, word: str) -> int:
        """0 if it has none."""
        return 0 if (index := self.words.find(word)) is None else self.numbers.item(index)

    def of_each(self, words: SortedWords) -> NDArray[np.int32]:
        ranks = np.zeros(len(words), np.int32)
        ranks[words.among(self.words)] = self.numbers[self.words.among(words)]
        return ranks


def frequency_ranks(code: str | None, length: int) -> Ranks:
    return _ranks(code if code in _SPELLINGS else None, length)


@cache
def _ranks(code: str | None, length: int) -> Ranks:
    ranks = {word: rank for rank, word in enumerate(by_frequency(code), 1) if len(word) == length}
    words = SortedWords.of(ranks, length)
    return Ranks(words, np.array([ranks[word] for word in words], np.int32))


def related_pairs() -> list[tuple[str, str]]:
    """Only English has these."""
    words = bundled_words("related", "en")
    return list(zip(words[::2], words[1::2], strict=True))


def _true_forms(code: str) -> str:
    """The words with a capital or an accent that the tiers leave out."""
    return "" if code == "en" else _file("spellings", code).read_text("utf-8")


def true_forms(code: str) -> list[str]:
    return _true_forms(code).split()


def other_spellings(code: str | None) -> str:
    """A line for each true spelling that isn't its word's usual one: péché, as pêche is."""
    if code == "en" or code not in _SPELLINGS:
        return ""
    return _file("other-spellings", code).read_text("utf-8")


def bundled_lengths(code: str, lengths: Sequence[int] = ()) -> Iterator[OneLength]:
    """These lengths, or all, as they are stored. The files are sorted, so no sets are needed."""
    spelling, offensive = spelling_of(code), bundled_words("offensive", code)
    tiers = [_tier_by_length(name, code) for name in ("accepted", "common", "ends")]
    spellings = _spellings_by_length(code)
    for length in lengths or sorted({*WORD_LENGTHS, *map(len, offensive)}):
        accepted, common, ends = (SortedWords(_spaced(tier[length]), length) for tier in tiers)
        banned = frozenset(word for word in offensive if len(word) <= length)
        yield OneLength(accepted, common, ends, banned, spelling, _spaced(spellings[length]))


def _tier_by_length(name: str, code: str) -> Mapping[int, bytearray]:
    lines: defaultdict[int, bytearray] = defaultdict(bytearray)
    with _file(name, code).open("r", encoding="utf-8") as file:
        for line in file:
            lines[len(line) - 1] += line.encode()
    return lines


def _spellings_by_length(code: str) -> Mapping[int, bytearray]:
    forms, lines = _true_forms(code), defaultdict[int, bytearray](bytearray)
    plain = {ord(letter): spelling_of(code).normalise(letter) for letter in set(forms)}
    for word, form in zip(StringIO(forms.translate(plain)), StringIO(forms), strict=True):
        lines[len(word) - 1] += (word + form).encode()
    return lines


def _spaced(lines: bytearray) -> str:
    return lines[:-1].replace(b"\n", b" ").decode()


def bundled(code: str = DEFAULT_LANGUAGE) -> WordList:
    """The whole dictionary as sets, which is slow and large."""
    return WordList(
        accepted=bundled_tier("accepted", code),
        common=bundled_tier("common", code),
        ends=bundled_tier("ends", code),
        offensive=bundled_tier("offensive", code),
        spelling=spelling_of(code),
        spellings={spelling_of(code).normalise(form): form for form in true_forms(code)},
    )
