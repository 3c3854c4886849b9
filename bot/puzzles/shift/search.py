"""The nearest words to a lock's letters."""

from bot.puzzles.lexicon import Lexicon


def nearest_words(lexicon: Lexicon, letters: str, wrap: bool, slack: int = 0) -> dict[str, int]:
    """Accepted words at par, or up to `slack` moves past it, each with its distance."""
    table = lexicon.distance_table(wrap)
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
        found |= lexicon.added_table(wrap).nearest(letters, slack)
    found = {word: moves for word, moves in found.items() if word not in lexicon.blocked}
    reach = min(found.values(), default=0) + slack
    return {word: moves for word, moves in sorted(found.items()) if moves <= reach}
