"""What whoever sends a list may say about it."""

import re
from collections import Counter
from dataclasses import dataclass

from bot.errors import Refusal
from bot.words.importing.report import excerpt
from bot.words.spelling import Spelling, is_letters


@dataclass(frozen=True)
class ReadOptions:
    language: str | None = None
    fold_accents: bool = False
    keep_capitalised: bool = False
    alphabet: str | None = None
    for_server: bool = True
    """False keeps words of any length, and offensive ones."""


def chosen_alphabet(text: str, spelling: Spelling) -> str:
    """A moderator's own dial."""
    letters = spelling.normalise(re.sub(r"[\s,]+", "", text))
    if len(letters) < 2 or not is_letters(letters):
        raise Refusal(
            "“{text}” is not an alphabet. Write out every letter, in order.", text=excerpt(text)
        )
    letter, count = Counter(letters).most_common(1)[0]
    if count == 1:
        return letters
    if spelling.fold_accents:
        raise Refusal(
            "The alphabet has “{letter}” more than once once accents are folded. "
            "Give each letter once.",
            letter=letter,
        )
    raise Refusal(
        "The alphabet has “{letter}” more than once. Give each letter once.", letter=letter
    )
