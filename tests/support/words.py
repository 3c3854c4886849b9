"""Word lists and independent oracles for the tests."""

import os
from collections import deque
from functools import cache
from itertools import combinations
from pathlib import Path
from string import ascii_lowercase

import networkx
import pytest

from bot.puzzles.lexicon import Lexicon
from bot.words.bundled import bundled
from bot.words.wordlist import WordList

english = cache(bundled)


@cache
def english_lexicon(length):
    return Lexicon(english().of_length(length))


def lexicon_of(words, common=None, **more):
    words = frozenset(words.split() if isinstance(words, str) else words)
    common = words if common is None else frozenset(common.split())
    return Lexicon(WordList(words, common, common, **more).of_length(len(min(words))))


def public_list(name):
    folder = os.environ.get("DOUBLETS_TEST_WORDLISTS")
    if not folder:
        pytest.skip("DOUBLETS_TEST_WORDLISTS is not set")
    return Path(folder) / name


def oracle_graph(words):
    graph = networkx.Graph()
    graph.add_nodes_from(words)
    patterns = {}
    for word in words:
        for place in range(len(word)):
            patterns.setdefault(f"{word[:place]}*{word[place + 1 :]}", []).append(word)
    for family in patterns.values():
        graph.add_edges_from(combinations(family, 2))
    return graph


@cache
def english_graph(length, tier="accepted"):
    return oracle_graph([word for word in getattr(english(), tier) if len(word) == length])


def lock_steps(state, wrap, alphabet=ascii_lowercase):
    for place, letter in enumerate(state):
        for index in (alphabet.index(letter) - 1, alphabet.index(letter) + 1):
            if wrap or 0 <= index < len(alphabet):
                yield state[:place] + alphabet[index % len(alphabet)] + state[place + 1 :]


def lock_bfs(start, wrap=True, alphabet=ascii_lowercase):
    """Every state of the lock with its distance, nearest first."""
    distance = {start: 0}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        yield state, distance[state]
        for other in lock_steps(state, wrap, alphabet):
            if other not in distance:
                distance[other] = distance[state] + 1
                queue.append(other)


def bfs_nearest(start, words, wrap=True, slack=0, alphabet=ascii_lowercase):
    found = {}
    for state, moves in lock_bfs(start, wrap, alphabet):
        if found and moves > min(found.values()) + slack:
            break
        if state in words:
            found[state] = moves
    return found
