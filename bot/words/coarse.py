"""The words that puzzles from an uploaded list mustn't show."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.words.bundled import LANGUAGES, bundled_tier, bundled_words, spelling_of
from bot.words.language_data import by_language
from bot.words.sorted_words import SortedWords
from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS, OneLength

_SHORTEST_STEM = 3
_LATIN = re.compile("[a-z]")
_unaccented = Spelling(fold_accents=True).normalise


def covered_languages() -> list[str]:
    return [*LANGUAGES, *by_language("coarse")]


class CoarseWords:
    """Those of a list's language. If it has none, or isn't known, those of every language."""

    def __init__(self, spelling: Spelling) -> None:
        covered, spelt = covered_languages(), spelling.normalise
        self._listed: set[str] = set()
        self._forms: set[str] = set()
        self._folded: list[tuple[Spelling, frozenset[str]]] = []
        for code in [spelling.language] if spelling.language in covered else covered:
            if code in LANGUAGES:
                listed = bundled_words("offensive", code)
                forms = bundled_tier("coarse", code).union(listed)
                self._folded.append((spelling_of(code), forms))
            else:
                listed = by_language("coarse")[code] + by_language("curated/coarse")[code]
                listed += list(map(_unaccented, listed))  # As in a list typed without them.
                forms = frozenset(form for word in listed for form in _inflected(word, code))
            self._listed.update(map(spelt, listed))
            self._forms.update(map(spelt, forms))

    def __contains__(self, word: str) -> bool:
        if word in self._forms:
            return True
        # The list may keep accents that a bundled dictionary folds.
        has_accent = not word.isascii() and _LATIN.search(word) is not None
        return has_accent and any(rules.normalise(word) in tier for rules, tier in self._folded)

    def on_dial(self, alphabet: str) -> frozenset[str]:
        """Those that a lock's letters could spell, and mustn't."""
        fitting = (word for word in self._listed if len(word) <= WORD_LENGTHS[-1])
        return frozenset(filter(set(alphabet).issuperset, fitting))

    def kept_out_of(self, words: OneLength) -> OneLength:
        """The same accepted words, of which no coarse one is common."""
        length = words.accepted.length
        common, ends = (
            SortedWords.of((word for word in tier if word not in self), length)
            for tier in (words.common, words.ends)
        )
        banned = {word for word in self.on_dial(words.spelling.alphabet) if len(word) <= length}
        return replace(words, common=common, ends=ends, offensive=words.offensive | banned)


def _inflected(word: str, code: str) -> Iterator[str]:
    """Some are innocent or not words at all, which costs little: they stay accepted."""
    endings = ["", *by_language("curated/endings").get(code, ())]
    yield word
    for stem in {word.removesuffix(ending) for ending in endings}:
        if len(stem) >= _SHORTEST_STEM:
            yield from (stem + ending for ending in endings)
