"""Links to Wiktionary, in a dictionary's own language."""

from urllib.parse import quote

from bot.words.spelling import Spelling

_EDITIONS = {"nb": "no", "fil": "tl"}


def wiktionary_url(word: str, spelling: Spelling) -> str:
    """Give the word in its true spelling, as Hund and hund are different pages."""
    language = spelling.language or "en"
    title = word[:-1] + "ς" if word.endswith("σ") else word
    if spelling.merge_finals:
        title = spelling.capitals(title)  # Hebrew has none, so this only restores a final form.
    return f"https://{_EDITIONS.get(language, language)}.wiktionary.org/wiki/{quote(title, '')}"
