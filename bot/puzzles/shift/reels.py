"""The letters in view above and below a lock's starting letters."""

from itertools import combinations

from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import Dial

REACH = 3
OFF_THE_END = " "


def rows(dial: Dial, letters: str) -> dict[int, str]:
    """Each row by how far it is from `letters`, from the top down."""
    return {
        places: "".join(dial.turned(letter, places) or OFF_THE_END for letter in letters)
        for places in range(REACH, -REACH - 1, -1)
    }


def banned_places(lexicon: Lexicon, row: str) -> set[int]:
    """Where a row spells a word that mustn't be shown."""
    spans = combinations(range(len(row) + 1), 2)
    return {place for a, b in spans if lexicon.is_banned(row[a:b]) for place in range(a, b)}
