"""Which of the true spellings that are played as one word a person meant."""

import unicodedata

from bot.puzzles.typed import typed_options, typed_word
from bot.words.bundled import other_spellings
from bot.words.wordlist import OneLength


def spelling_meant(text: str, words: OneLength) -> str:
    """The one that was typed, if it is a real word, and otherwise the usual one."""
    spelling = words.spelling
    word = typed_word(text, spelling)
    usual = words.true_spelling(word)
    # Read each time: look-ups are rare, and memory is scarce.
    real = f"\n{usual}\n{other_spellings(spelling.language)}"
    for entry in typed_options(text):
        typed, lower = unicodedata.normalize("NFKC", entry), spelling.lower(entry)
        # Puzzles print bare capitals, so those say nothing about the spelling.
        if typed.isupper() and lower == word:
            break
        for form in (typed, lower):
            if f"\n{form}\n" in real:
                return form
    return usual
