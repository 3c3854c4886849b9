"""Locks that open on a word that a person chose."""

from collections.abc import Sequence, Set
from itertools import groupby
from random import Random

from bot.errors import Refusal
from bot.puzzles.chosen import check_chosen
from bot.puzzles.game import Order, Picked, Puzzle
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import Dial, check_dial, wraps
from bot.puzzles.shift.effort import effort
from bot.puzzles.shift.generator import (
    BANDS,
    EFFORTS,
    PLAYABLE_PARS,
    can_serve,
    fair_answers,
    scramble,
)
from bot.puzzles.typed import quoted

_TRIES_PER_PAR = 60
_MOST_RATED = 12
# In moves outside the band.
_OFF_EFFORT = 0.9


def pick(lexicon: Lexicon, order: Order, words: Sequence[str], rng: Random) -> Picked:
    (word,) = words
    check_dial(lexicon.spelling.alphabet)
    check_chosen(lexicon, word)
    shown = quoted(word, lexicon.spelling)
    if not lexicon.accepts(word):
        raise Refusal(
            "{word} isn't in this server's dictionary, so no lock opens on it.", word=shown
        )
    if not lexicon.is_common(word):
        raise Refusal("{word} is too unusual for a lock. Choose a word everyone knows.", word=shown)
    picked = _lock(lexicon, order, word, rng, alone=True) or _lock(
        lexicon, order, word, rng, alone=False
    )
    if not picked:
        raise Refusal("I found no fair lock that opens on {word}. Try another word.", word=shown)
    return picked


def themed(
    lexicon: Lexicon, order: Order, word: str, theme: Set[str], rng: Random
) -> Picked | None:
    return _lock(lexicon, order, word, rng, alone=True)


def _lock(lexicon: Lexicon, order: Order, word: str, rng: Random, *, alone: bool) -> Picked | None:
    """`alone` allows no other common word at par, so that the chosen one is the answer."""
    if not can_serve(lexicon) or not lexicon.is_common(word):
        return None
    dial, gap = Dial(lexicon.spelling.alphabet, wraps(order.options)), BANDS[order.difficulty].gap
    least, most = EFFORTS[lexicon.length][order.difficulty]
    for outside, pars in groupby(sorted(PLAYABLE_PARS, key=gap), gap):
        found: list[Picked] = []
        for par in list(pars) * _TRIES_PER_PAR:
            start = scramble(dial, word, par, rng)
            if not start or start in order.used or start in order.reserved:
                continue
            answers = list(
                filter(lexicon.is_common, fair_answers(lexicon, start, order.options, par))
            )
            if word not in answers or (alone and len(answers) > 1):
                continue
            rating = effort(lexicon, dial, start, answers)
            off = max(least - rating, rating - most, 0)
            puzzle = Puzzle("shift", start, None, par, order.options)
            found.append(Picked(puzzle, (word,), miss=outside + _OFF_EFFORT * off / (off + 1)))
            if not off or len(found) == _MOST_RATED:
                break
        if found:
            return min(found, key=lambda each: each.miss)
    return None
