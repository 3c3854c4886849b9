"""Simulated people, to check the bot's difficulty ratings against. They share no code with it.

The figures here are guesses about how people play. They were fixed before any puzzle was measured:
fitting them to the bot's ratings would void the check.
"""

from collections import Counter
from functools import cache, lru_cache
from itertools import pairwise
from math import exp, inf, log10
from random import Random
from statistics import geometric_mean, mean, median
from string import ascii_lowercase
from typing import NamedTuple

from wordfreq import get_frequency_dict

from tests.support.words import english, english_graph

PEOPLE = 16
# Zipf's scale: 3 is once in a million words, and 6 is once in a thousand.
_HALF_KNOWN, _BETWEEN_PEOPLE, _BETWEEN_WORDS = 2.7, 0.3, 0.4
_HALF_RECALLED = 2.5
_MOST_TAPS, _MOST_GLANCES = 400, 2000
_LETTERS_IN_SIGHT = 3


class Strength(NamedTuple):
    half_known: float
    taps: int
    glances: int
    """They give up a ladder after so many taps, and a lock after so many glances."""


STRENGTHS = [
    Strength(3.9, 8, 15),
    Strength(3.3, 20, 40),
    Strength(2.7, 50, 100),
    Strength(2.1, 125, 250),
    Strength(1.5, 300, 600),
]
_DOGGED = Strength(_HALF_KNOWN, _MOST_TAPS, _MOST_GLANCES)


@cache
def _zipfs(length):
    counted = get_frequency_dict("en")
    words = sorted(word for word in english().accepted if len(word) == length and word in counted)
    return {word: log10(counted[word]) + 9 for word in words}


class Person:
    """Knows most frequent words and some rare ones, and can't always call them to mind."""

    def __init__(self, seed, length, strength=_DOGGED):
        rng = Random(f"person {seed}")
        reach = rng.gauss(strength.half_known, _BETWEEN_PEOPLE)
        self.strength = strength
        self.patience = rng.randint(2, 5)
        self.recall = {
            word: 1 / (1 + exp(_HALF_RECALLED - zipf))
            for word, zipf in _zipfs(length).items()
            if zipf > rng.gauss(reach, _BETWEEN_WORDS)
        }
        self.openings = {word[:end] for word in self.recall for end in range(1, length + 1)}
        self.pairs = Counter(pair for word in self.recall for pair in pairwise(f" {word}"))

    def _recalls(self, word, rng):
        return rng.random() < self.recall.get(word, 0)

    def makes_par(self, puzzle, rng):
        if puzzle.goal:
            return self.climb(puzzle.start, puzzle.goal, rng, puzzle.par) < self.strength.taps
        return self.unlock(puzzle.start, puzzle.par, rng) < self.strength.glances

    def climb(self, start, goal, rng, most_moves=inf):
        """Rungs played and undone on the way to a finish.

        Takes the word that looks most like the goal, or like a word seen to be next to it. Backs
        up from a dead end, and from a stretch that has brought the goal no nearer.
        """
        taps, landings, route, tried = 0, frozenset([goal]), [], set()
        while taps < self.strength.taps:
            if not route:
                landings |= {word for word in _beside(goal) if self._recalls(word, rng)}
                route, tried = [start], {start}
            taps += 1
            beside = _beside(route[-1])
            if goal in beside:
                break
            ideas = [
                word
                for word in beside
                if word not in tried
                and len(route) + len(goal) - _likeness(word, goal) <= most_moves
                and (word in landings or self._recalls(word, rng))
            ]
            likeness = [_likeness(word, goal) for word in route]
            is_lost = len(route) - likeness.index(max(likeness)) > self.patience + 1
            if is_lost or not ideas:
                route.pop()
                continue
            pulls = {word: _pull(word, goal, landings) + rng.gauss(0, 0.5) for word in ideas}
            route.append(max(pulls, key=pulls.get))
            tried.add(route[-1])
        return taps

    def unlock(self, start, par, rng):
        """Letters glanced at on the way to a word at par.

        Reads across the reels, drawn to letters that are near and that often follow the last.
        Drops an opening that no known word has, or that has cost too much, and after a while
        looks afresh. A word can be read and not noticed.
        """
        reels = [_reel(letter, par) for letter in start]
        glances, read, costs, dropped = 0, "", [0], set()
        while glances < self.strength.glances:
            weights = {
                letter: (1 + self.pairs[read[-1:] or " ", letter]) ** 0.5 * _prominence(turns)
                for letter, turns in reels[len(read)].items()
                if costs[-1] + turns <= par and read + letter not in dropped
            }
            if not weights and not read:
                dropped.clear()
            elif not weights or (read and rng.random() < 0.5 / self.patience):
                if not weights:
                    dropped.add(read)
                read, costs = read[:-1], costs[:-1]
            else:
                glances += 1
                [letter] = rng.choices(list(weights), list(weights.values()))
                seen = read + letter
                if len(seen) < len(start) and seen in self.openings:
                    read, costs = seen, [*costs, costs[-1] + reels[len(read)][letter]]
                elif self._recalls(seen, rng):
                    break
                else:
                    dropped.add(seen)
        return glances


@cache
def _beside(word):
    return sorted(english_graph(len(word))[word])


@lru_cache(20_000)
def _likeness(word, other):
    return sum(map(str.__eq__, word, other))


@lru_cache(20_000)
def _pull(word, goal, landings):
    shape = sum((a in "aeiou") == (b in "aeiou") for a, b in zip(word, goal, strict=True))
    return _likeness(word, goal) + max(_likeness(word, each) for each in landings) + shape / 4


@cache
def _reel(letter, par):
    """Each letter within reach, with the turns that it is away."""
    gaps = {other: abs(ord(other) - ord(letter)) for other in ascii_lowercase}
    return {other: turns for other, gap in gaps.items() if (turns := min(gap, 26 - gap)) <= par}


@cache
def _prominence(turns):
    return 0.7**turns * (1 if turns <= _LETTERS_IN_SIGHT else 0.25)


_person = cache(Person)


def effort(puzzle):
    """Over all the people. A geometric mean, so that one who gives up doesn't decide it."""
    rng = Random(f"{puzzle.start} {puzzle.goal}")
    people = (_person(seed, len(puzzle.start)) for seed in range(PEOPLE))
    if puzzle.goal:
        return geometric_mean(each.climb(puzzle.start, puzzle.goal, rng) for each in people)
    return geometric_mean(each.unlock(puzzle.start, puzzle.par, rng) for each in people)


def share_harder(efforts, than):
    """The percentage of `efforts` that are above the median of the others."""
    middle = median(than)
    return 100 * mean(each > middle for each in efforts)
