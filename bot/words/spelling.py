"""How a dictionary spells: the same rules serve its list and its players' input."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase

# These draw nothing, though Unicode files them as marks and letters.
INVISIBLE_LETTERS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)

HEBREW_FINALS = "ךםןףץ"
_HEBREW_MEDIALS = "כמנפצ"
_TO_MEDIAL = str.maketrans(HEBREW_FINALS, _HEBREW_MEDIALS)
_TO_FINAL = str.maketrans(_HEBREW_MEDIALS, HEBREW_FINALS)
# The last letter of a word, past any vowel points. A letter that stands alone is not one,
# and Yiddish's dotted פ has no final form.
_HEBREW_LAST = re.compile(r"(?<=[\u0591-\u05f2])(?!פ\u05bc)[כמנפצ](?![\u0591-\u05c7]*[א-ײ])")

_UNACCENTED = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
# Latin, Greek and the Russian ё. Elsewhere a mark makes another letter, as in й and が.
_ACCENTED = re.compile(r"[a-zα-ω][\u0300-\u036f]+|е\u0308+")
_DOTLESS_I_LANGUAGES = ("tr", "az")


def is_letters(text: str) -> bool:
    # Vowel signs, and accents with no composed form, are marks that isalpha refuses.
    return text.isalpha() or (
        text[:1].isalpha()
        and not text.isascii()
        and all(char.isalpha() or unicodedata.category(char) in ("Mn", "Mc") for char in text)
    )


@dataclass(frozen=True)
class Spelling:
    alphabet: str = ascii_lowercase
    """The shift dial, in order. A word with other letters can't be dialled."""
    fold_accents: bool = False
    """The letters of the alphabet keep theirs, as Spanish's ñ does."""
    language: str | None = None
    merge_finals: bool = False
    """Hebrew's final forms are the letters that they stand for."""

    @property
    def has_dotless_i(self) -> bool:
        """Whether I is the capital of ı, and İ of i."""
        return self.language in _DOTLESS_I_LANGUAGES if self.language else "ı" in self.alphabet

    def lower(self, text: str) -> str:
        text = unicodedata.normalize("NFKC", text)
        if self.has_dotless_i:
            text = text.replace("I", "ı")
        return text.replace("İ", "i").lower()

    def normalise(self, text: str) -> str:
        text = self.lower(text)
        if text.isascii():
            return text
        # A final form is the same letter, and must be free to move along a word.
        text = text.replace("ς", "σ")
        if self.merge_finals:
            text = text.translate(_TO_MEDIAL)
        if self.fold_accents:
            text = _folding(self.alphabet).fold(text)
        return unicodedata.normalize("NFC", text)

    def with_finals(self, text: str) -> str:
        """The text with Hebrew's final forms put back."""
        if not self.merge_finals:
            return text
        return _HEBREW_LAST.sub(lambda last: last[0].translate(_TO_FINAL), text)

    def capitals(self, word: str) -> str:
        """The word as puzzles print it: letter for letter, and the same word when typed back."""
        if word.isascii() and not self.has_dotless_i:
            return word.upper()
        shown = self.with_finals("".join(map(self._capital, word)))
        # A capital can join the mark after it, as I does a dot.
        return shown if self.normalise(shown) == self.normalise(word) else word

    def _capital(self, letter: str) -> str:
        """ß stays small, as its capital looks like B."""
        big = "İ" if letter == "i" and self.has_dotless_i else letter.upper()
        return big if len(big) == 1 and self.normalise(big) == self.normalise(letter) else letter


class _Folding:
    """Takes off every accent but those that make a letter of the alphabet."""

    def __init__(self, alphabet: str) -> None:
        self._unaccented = {ord(k): plain for k, plain in _UNACCENTED.items() if k not in alphabet}
        parts = (unicodedata.normalize("NFD", letter) for letter in alphabet)
        self._kept = sorted(filter(_ACCENTED.fullmatch, parts), key=len, reverse=True)

    def fold(self, text: str) -> str:
        parts = unicodedata.normalize("NFD", text.translate(self._unaccented))
        return _ACCENTED.sub(self._nearest, parts)

    def _nearest(self, accented: re.Match[str]) -> str:
        """Vietnamese ấ is â where the alphabet has that, and otherwise a."""
        parts = accented[0]
        return next((kept for kept in self._kept if set(kept) <= set(parts)), parts[0])


_folding = lru_cache(maxsize=64)(_Folding)
