"""The English dictionary that ships with the bot."""

from importlib.resources import files

from bot.words.spelling import Spelling
from bot.words.wordlist import WordList


def bundled_tier(name: str) -> frozenset[str]:
    return frozenset((files("data") / "english" / f"{name}.txt").read_text("utf-8").split())


def bundled_english() -> WordList:
    return WordList(
        accepted=bundled_tier("accepted"),
        common=bundled_tier("common"),
        ends=bundled_tier("ends"),
        offensive=bundled_tier("offensive"),
        spelling=Spelling(fold_accents=True, language="en"),
    )
