"""The nearest words to a lock's letters."""

from typing import TYPE_CHECKING

from bot.puzzles.lexicon import Lexicon

if TYPE_CHECKING:
    from bot.puzzles.shift.nearest import DistanceTable


def nearest_words(lexicon: Lexicon, letters: str, wrap: bool, slack: int = 0) -> dict[str, int]:
    """Accepted words at par, or up to `slack` moves past it, each with its distance."""
    table = lexicon.shared.derived(_to_listed, wrap)
    if not lexicon.added and not lexicon.blocked:
        return table.nearest(letters, slack)
    # Blocked words may fill the nearest ranks, so look farther until one is left standing.
    beyond = 0
    while True:
        found = table.nearest(letters, beyond)
        if len(found) == len(table) or not found.keys() <= lexicon.blocked:
            break
        beyond = 2 * beyond + 1
    found = table.nearest(letters, beyond + slack)
    if lexicon.added:
        found |= lexicon.derived(_to_added, wrap).nearest(letters, slack)
    found = {word: moves for word, moves in found.items() if word not in lexicon.blocked}
    reach = min(found.values(), default=0) + slack
    return {word: moves for word, moves in sorted(found.items()) if moves <= reach}


def nearest_banned(lexicon: Lexicon, letters: str, wrap: bool) -> dict[str, int]:
    return lexicon.derived(_to_banned, wrap).nearest(letters)


def _to_listed(lexicon: Lexicon, wrap: bool) -> "DistanceTable":
    return _table(lexicon, lexicon.sorted_accepted, wrap)


def _to_added(lexicon: Lexicon, wrap: bool) -> "DistanceTable":
    return _table(lexicon, sorted(lexicon.added), wrap)


def _to_banned(lexicon: Lexicon, wrap: bool) -> "DistanceTable":
    banned = filter(lexicon.is_banned, {*lexicon.words.offensive, *lexicon.blocked})
    return _table(lexicon, sorted(banned), wrap)


def _table(lexicon: Lexicon, words: list[str], wrap: bool) -> "DistanceTable":
    # Imported here so that solving a ladder doesn't wait for numpy.
    from bot.puzzles.shift.nearest import DistanceTable

    return DistanceTable(words, lexicon.length, lexicon.spelling.alphabet, wrap)
