"""What any word that a person chooses for a puzzle must be."""

from bot.errors import Refusal
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.typed import quoted
from bot.words.spelling import is_letters


def check_chosen(lexicon: Lexicon, word: str) -> None:
    shown = quoted(word, lexicon.spelling)
    if not is_letters(word):
        raise Refusal("“{word}” isn't one word. Use letters only.", word=shown)
    if word in lexicon.blocked:
        raise Refusal("{word} is blocked in this server. Choose another word.", word=shown)
    if lexicon.is_banned(word):
        raise Refusal("An offensive word can't be in a puzzle. Choose another word.")
