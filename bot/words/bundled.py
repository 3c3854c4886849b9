"""The English dictionary that ships with the bot."""

from importlib.resources import files

from bot.words.spelling import Spelling
from bot.words.wordlist import WordList


def _words_in(name: str) -> list[str]:
    return (files("data") / "english" / f"{name}.txt").read_text("utf-8").split()


def bundled_tier(name: str) -> frozenset[str]:
    return frozenset(_words_in(name))


def by_frequency() -> list[str]:
    """The common words, the most used first."""
    return _words_in("by-frequency")


def related_pairs() -> list[tuple[str, str]]:
    words = _words_in("related")
    return list(zip(words[::2], words[1::2], strict=True))


def bundled_english() -> WordList:
    return WordList(
        accepted=bundled_tier("accepted"),
        common=bundled_tier("common"),
        ends=bundled_tier("ends"),
        offensive=bundled_tier("offensive"),
        spelling=Spelling(fold_accents=True, language="en"),
    )
