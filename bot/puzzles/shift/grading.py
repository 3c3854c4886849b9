"""Locks for rated play: the kinds that are dealt, and how hard each is thought to be."""

from collections.abc import Iterator
from random import Random

from bot.puzzles.budget import rationed
from bot.puzzles.game import Grade, Order, Puzzle, grades_around
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift import effort as model
from bot.puzzles.shift.dial import Dial, wraps
from bot.puzzles.shift.generator import can_serve, fair_answers
from bot.puzzles.shift.reels import REACH
from bot.puzzles.shift.rules import dial_of, solve
from bot.puzzles.shift.scrambling import Scramble, Scrambles

# By length and par, an effort that is usual in English. A rare one would be slow to find.
# Pars 7 and 8 are beyond any daily, and are for those who have mastered the rest.
_USUAL = {
    3: {1: 3, 2: 4, 3: 5},
    4: {2: 5, 3: 6, 4: 7, 5: 8},
    5: {3: 6, 4: 7, 5: 9, 6: 10},
    6: {4: 8, 5: 10, 6: 11, 7: 13, 8: 17},
}
GRADES = grades_around(_USUAL)
_TOP_PAR = 8
_WORDS_TRIED, _WORK_PER_WORD = 40, 60_000


def effort(puzzle: Puzzle, lexicon: Lexicon) -> int:
    """It goes up by one when the glances double."""
    answers = solve(puzzle, lexicon, frozenset())
    return round(model.effort(lexicon, dial_of(puzzle, lexicon), puzzle.start, answers))


def first_rating(grade: Grade) -> float:
    return 650 + 70 * grade.effort + 65 * grade.par


def draw(lexicon: Lexicon, order: Order, par: int, rng: Random) -> Iterator[Puzzle]:
    dial = Dial(lexicon.spelling.alphabet, wraps(order.options))
    for _ in rationed(range(_WORDS_TRIED if can_serve(lexicon) else 0)):
        if not dial.holds(word := rng.choice(lexicon.words.common)):
            continue
        for lock in Scrambles(lexicon, dial, word, par, rng, _WORK_PER_WORD):
            if lock.start in order.used or lock.start in order.reserved:
                continue
            if par < _TOP_PAR or _is_hidden(dial, lock, word):
                if fair_answers(lexicon, lock.start, order.options, par):
                    yield Puzzle("shift", lock.start, None, par, order.options)
                break  # Locks on one word are much alike.


def _is_hidden(dial: Dial, lock: Scramble, word: str) -> bool:
    """Whether the word is the only answer, and has a letter beyond the reels."""
    return not lock.rivals and max(map(abs, map(dial.offset, lock.start, word))) > REACH
