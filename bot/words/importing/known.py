"""What the bundled dictionaries know about a list in one of their languages."""

from collections.abc import Set
from dataclasses import replace
from itertools import chain

from bot.words.bundled import LANGUAGES, bundled_tier, bundled_words, spelling_of, true_forms
from bot.words.language_data import proper_names
from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS

_ENOUGH_TO_JUDGE = 50
_MOSTLY = 0.7


def tier_as_spelt(name: str, spelling: Spelling) -> frozenset[str]:
    """A tier of the list's language, in the list's spelling. Empty if none is bundled."""
    if spelling.language not in LANGUAGES:
        return frozenset()
    tier = bundled_tier(name, spelling.language)
    # Every spelling leaves lower-case ASCII as it is.
    accented = {word for word in tier if not word.isascii()}
    return tier - accented | set(map(spelling.normalise, accented))


def in_tier(words: Set[str], name: str, spelling: Spelling) -> frozenset[str]:
    """Those of the words that are in that tier, which may spell café as cafe."""
    if not (tier := tier_as_spelt(name, spelling)):
        return frozenset()
    respell = spelling_of(spelling.language or "").normalise
    return frozenset(
        word for word in words if word in tier or (not word.isascii() and respell(word) in tier)
    )


def known_names(words: Set[str], spelling: Spelling) -> Set[str]:
    """Names, unless the bundled dictionary has them as everyday words, as it has bill."""
    codes = [code for code in LANGUAGES if spelling.language in (code, None)]
    common = {code: in_tier(words, "common", replace(spelling, language=code)) for code in codes}
    if not any(common.values()):
        return set()
    code = max(codes, key=lambda code: len(common[code]))
    respell = spelling_of(code).normalise
    others = {word: respell(word) for word in words - common[code] if len(word) in WORD_LENGTHS}
    named = set(others.values()).intersection(proper_names())
    accepted = set(others.values()).intersection(bundled_words("accepted", code))
    names = {word for word, spelt in others.items() if spelt in named}
    unknown = {word for word, spelt in others.items() if spelt not in accepted} - names
    # In a list of ordinary words, those that no dictionary has are names too, or foreign.
    if len(unknown) <= (1 - _MOSTLY) * len(words - names):
        return names | unknown
    return names if spelling.language else set()


def known_spellings(words: Set[str], spelling: Spelling) -> dict[str, str]:
    """True spellings that a list in lower case, or without accents, doesn't show."""
    if spelling.language not in LANGUAGES:
        return {}
    forms = true_forms(spelling.language)
    return {word: form for form in forms if (word := spelling.normalise(form)) in words}


def lacks_inflections(words: Set[str], spelling: Spelling) -> bool:
    """Whether it has plain words but few of their forms in -s, which every bundled language has."""
    lengths, plain = set(map(len, words)), tier_as_spelt("ends", spelling)
    inflected = {
        word
        for word in tier_as_spelt("common", spelling) - plain
        if len(word) in lengths and word.endswith("s")
        if word[:-1] in plain or word.removesuffix("es") in plain
    }
    comparable = {word for word in plain if len(word) in lengths}
    if not inflected or len(comparable & words) < _ENOUGH_TO_JUDGE:
        return False
    return len(inflected & words) / len(inflected) < len(comparable & words) / len(comparable) / 4


def is_plainly_english(words: Set[str]) -> bool:
    comparable = [word for word in words if len(word) in WORD_LENGTHS]
    if not comparable:
        return False
    english = chain(bundled_words("accepted"), bundled_words("offensive"))
    known = sum(word in words for word in english if len(word) in WORD_LENGTHS) / len(comparable)
    if known >= 0.7 or known < 0.2:
        return known >= 0.7
    # A huge English list is mostly obscure words, but it lacks few of the common ones.
    lengths = set(map(len, comparable))
    common = {word for word in bundled_tier("common") if len(word) in lengths}
    return len(common & words) >= 0.7 * len(common)
