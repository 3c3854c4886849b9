"""Locks that open on a word that a person chose."""

from collections.abc import Sequence, Set
from random import Random

from bot.errors import Refusal
from bot.puzzles.chosen import check_chosen
from bot.puzzles.game import Order, Picked
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import check_dial
from bot.puzzles.shift.generator import PLAYABLE_PARS, Lock, lock_on
from bot.puzzles.typed import quoted

# In moves outside the band. A sweep of the wrong size is worse than any par.
_OFF_SWEEP, _SWEPT, _OFF_EFFORT = len(PLAYABLE_PARS), 1, 0.9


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
    lock = lock_on(lexicon, order, word, rng, alone=True)
    if not lock or lock.flaws.off_sweep:
        shared = lock_on(lexicon, order, word, rng, alone=False)
        if not lock or (shared and shared.flaws.off_sweep < lock.flaws.off_sweep):
            lock = shared
    if not lock:
        raise Refusal("I found no fair lock that opens on {word}. Try another word.", word=shown)
    return _picked(lock, word)


def themed(
    lexicon: Lexicon, order: Order, word: str, theme: Set[str], rng: Random
) -> Picked | None:
    lock = lock_on(lexicon, order, word, rng, alone=True) if lexicon.is_common(word) else None
    return _picked(lock, word) if lock and not (lock.flaws.repeat or lock.flaws.off_sweep) else None


def _picked(lock: Lock, word: str) -> Picked:
    flaws = lock.flaws
    off_effort = flaws.off_effort / (flaws.off_effort + 1)
    miss = _OFF_SWEEP * flaws.off_sweep + flaws.off_band + _OFF_EFFORT * off_effort
    return Picked(lock.puzzle, (word,), miss=miss + _SWEPT * flaws.swept)
