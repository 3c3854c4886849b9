"""How a dictionary spells: the same rules serve its list and its players' input."""

import re
import unicodedata
from dataclasses import dataclass
from string import ascii_lowercase

_UNACCENTED = str.maketrans(
    {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
)
# Latin, Greek and the Russian ё. Elsewhere a mark makes another letter, as in й and が.
_ACCENTS = re.compile(r"(?<=[a-zα-ω])[\u0300-\u036f]+|(?<=е)\u0308")
_DOTLESS_I_LANGUAGES = ("tr", "az")


def is_letters(text: str) -> bool:
    # Vowel signs, and accents with no composed form, are marks that isalpha refuses.
    return text.isalpha() or (
        text[:1].isalpha()
        and not text.isascii()
        and all(unicodedata.category(char)[0] in "LM" for char in text)
    )


@dataclass(frozen=True)
class Spelling:
    alphabet: str = ascii_lowercase
    """The shift dial, in order. A word with other letters can't be dialled."""
    fold_accents: bool = False
    language: str | None = None

    def normalise(self, text: str) -> str:
        text = unicodedata.normalize("NFKC", text)
        if self.language in _DOTLESS_I_LANGUAGES:
            text = text.replace("I", "ı")
        # Greek's final sigma is the same letter, and must be free to move along a word.
        text = text.replace("İ", "i").lower().replace("ς", "σ")
        if self.fold_accents and not text.isascii():
            parts = unicodedata.normalize("NFD", text.translate(_UNACCENTED))
            text = _ACCENTS.sub("", parts)
        return unicodedata.normalize("NFC", text)

    def capitals(self, word: str) -> str:
        """The word as puzzles print it, one capital for each letter."""
        if self.language in _DOTLESS_I_LANGUAGES:
            word = word.replace("i", "İ")
        if word.isascii():
            return word.upper()
        word = word.replace("ß", "ẞ")
        return "".join(big if len(big := small.upper()) == 1 else small for small in word)
