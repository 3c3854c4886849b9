"""Checks on the pairs of related words that make the ends of a ladder."""

from collections import Counter
from collections.abc import Set
from string import ascii_lowercase

from data.sources import BuildError

PARS = range(3, 10)
MOST_PAIRS_OF_A_WORD = 4


def check_pairs(pairs: list[list[str]], accepted: Set[str], common: Set[str]) -> None:
    """Require fair pairs, each given once. A newly accepted word can make an old pair unfair."""
    seen: set[frozenset[str]] = set()
    uses = Counter(word for pair in pairs for word in pair)
    faults = []
    for pair in pairs:
        if len(pair) != 2 or not common >= set(pair):
            faults.append((pair, "is not two common words"))
        elif frozenset(pair) in seen:
            faults.append((pair, "is given twice"))
        elif max(uses[word] for word in pair) > MOST_PAIRS_OF_A_WORD:
            faults.append((pair, f"has a word that is in over {MOST_PAIRS_OF_A_WORD} pairs"))
        elif (par := _moves(pair[0], pair[1], accepted)) not in PARS:
            faults.append((pair, f"has no par from {PARS[0]} to {PARS[-1]}"))
        elif _moves(pair[0], pair[1], common) != par:
            faults.append((pair, f"needs a rare word to reach par {par}"))
        seen.add(frozenset(pair))
    if faults:
        raise BuildError("\n".join(f"In related.txt, {' '.join(p)} {why}" for p, why in faults))


def _moves(start: str, goal: str, words: Set[str]) -> int | None:
    """The length of a shortest ladder, searched from both ends, or None past the longest par."""
    near, far, seen = {start}, {goal}, {start, goal}
    for moves in range(1, PARS.stop):
        near, far = sorted((near, far), key=len)
        reached = {
            changed
            for word in near
            for place in range(len(word))
            for letter in ascii_lowercase
            if (changed := word[:place] + letter + word[place + 1 :]) in words
        }
        if reached & far:
            return moves
        near = reached - seen
        seen |= near
    return None
