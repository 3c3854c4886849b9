"""Routes and par, from networkx and a plain breadth-first search."""

from functools import cache

import networkx

from bot.words.bundled import bundled
from tests.support.words import bfs_nearest, oracle_graph

ALPHABETS = {"en": "abcdefghijklmnopqrstuvwxyz", "de": "aäbcdefghijklmnoöpqrsßtuüvwxyz"}
words = cache(bundled)


@cache
def graph(language, length):
    return oracle_graph(sorted(word for word in words(language).accepted if len(word) == length))


@cache
def only_in(language):
    """Familiar words that the other language lacks, with a ladder between any two."""
    [other] = ALPHABETS.keys() - {language}
    familiar = graph(language, 4).subgraph(words(language).common)
    return sorted(max(networkx.connected_components(familiar), key=len) - words(other).accepted)


def ladder(language, start, goal):
    return networkx.shortest_path(graph(language, len(start)), start, goal)


def rungs(language, route):
    """The words that may come next."""
    return sorted(set(graph(language, len(route[0]))[route[-1]]) - set(route))


def way_on(language, route, goal):
    """The route, finished in the fewest moves that repeat no word. None at a dead end."""
    rest = networkx.restricted_view(graph(language, len(goal)), route[:-1], [])
    try:
        return [*route[:-1], *networkx.shortest_path(rest, route[-1], goal)]
    except networkx.NetworkXNoPath:
        return None


@cache
def lock_words(language, start):
    """The words at par and one move further, with their moves."""
    return bfs_nearest(start, words(language).accepted, slack=1, alphabet=ALPHABETS[language])


@cache
def sweep(language, start):
    """The familiar words within two moves of par. A lone word is no sweep."""
    near = bfs_nearest(start, words(language).accepted, slack=2, alphabet=ALPHABETS[language])
    familiar = near.keys() & words(language).common
    return familiar if len(familiar) > 1 else set()


def turns(language, start, letters):
    """The fewest turns of the dials: each a place, and 1 or -1."""
    alphabet, found = ALPHABETS[language], []
    for place, (old, new) in enumerate(zip(start, letters, strict=True)):
        up = (alphabet.index(new) - alphabet.index(old)) % len(alphabet)
        found += min([(place, 1)] * up, [(place, -1)] * (len(alphabet) - up), key=len)
    return found


def turned(language, letters, place, direction):
    alphabet = ALPHABETS[language]
    letter = alphabet[(alphabet.index(letters[place]) + direction) % len(alphabet)]
    return letters[:place] + letter + letters[place + 1 :]


def par(language, start, goal):
    if goal:
        return len(ladder(language, start, goal)) - 1
    return min(lock_words(language, start).values())
