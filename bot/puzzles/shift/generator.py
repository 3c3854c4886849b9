"""Making fair locks, by turning the dials away from a common word."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby, islice
from math import inf
from random import Random
from typing import NamedTuple

from bot.puzzles.budget import rationed
from bot.puzzles.game import Band, Difficulty, Options, Order, Puzzle
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.recent import excess
from bot.puzzles.shift import reels
from bot.puzzles.shift.dial import MAX_DIAL_LETTERS, Dial, wraps
from bot.puzzles.shift.effort import effort
from bot.puzzles.shift.search import RUNNER_UP_SLACK, nearest_banned, nearest_words

BANDS: Mapping[Difficulty, Band] = {
    "easy": Band((3,), range(2, 4)),
    "normal": Band((4,), range(3, 6)),
    "hard": Band((5,), range(4, 7)),
}
# By length, the `effort` that suits each difficulty. The gaps between them allow for people
# differing from the model, and the top of hard keeps out locks that are merely obscure.
EFFORTS: Mapping[int, Mapping[Difficulty, tuple[float, float]]] = {
    3: {"easy": (0, 4.2), "normal": (4.7, 5.7), "hard": (6.8, 12)},
    4: {"easy": (0, 4.6), "normal": (6.0, 7.8), "hard": (9.2, 13)},
    5: {"easy": (0, 5.0), "normal": (6.6, 8.4), "hard": (10.2, 14)},
    6: {"easy": (0, 5.5), "normal": (7.2, 9.0), "hard": (10.8, 15)},
}
MOST_USES = 5
"""How many locks in a year of one difficulty may have the same word at par."""
# Par 7 and above plays like blind search.
PLAYABLE_PARS = range(1, 7)
_TRIES_PER_PAR = 1500
_TRIES_FOR_EFFORT = 1500
_MOST_RATED = 40
_SAMPLES_PER_PAR = 300


class _Flaws(NamedTuple):
    """How a fair lock falls short of its order, the gravest first."""

    overuse: float
    off_effort: float


def generate(lexicon: Lexicon, order: Order, rng: Random) -> Puzzle | None:
    if not can_serve(lexicon):
        return None
    gap = BANDS[order.difficulty].gap
    for _, pars in groupby(sorted(PLAYABLE_PARS, key=gap), gap):
        if puzzle := _best_lock(lexicon, order, list(pars), rng):
            return puzzle
    return None


def _best_lock(lexicon: Lexicon, order: Order, pars: list[int], rng: Random) -> Puzzle | None:
    """The first lock with no flaw, or else the least flawed."""
    dial, uses = Dial(lexicon.spelling.alphabet, wraps(order.options)), order.recent.words
    least, most = EFFORTS[lexicon.length][order.difficulty]
    best, flaws, rated = None, _Flaws(inf, inf), 0
    for tries in rationed(range(_TRIES_PER_PAR * len(pars))):
        # Past this point, only a lock with fresher words is worth the wait.
        settled = rated >= _MOST_RATED or tries >= _TRIES_FOR_EFFORT
        if not flaws.overuse and (settled or not flaws.off_effort):
            break
        tolerated = flaws.overuse - 1 if settled else flaws.overuse
        word, par = rng.choice(lexicon.words.common), rng.choice(pars)
        if excess(uses, [word], MOST_USES) > tolerated:
            continue
        start = scramble(dial, word, par, rng)
        if not start or start in order.used or start in order.reserved:
            continue
        answers = fair_answers(lexicon, start, order.options, par)
        if not answers or (overuse := excess(uses, answers, MOST_USES)) > tolerated:
            continue
        rating = effort(lexicon, dial, start, filter(lexicon.is_common, answers))
        rated += 1
        if (found := _Flaws(overuse, max(least - rating, rating - most, 0))) < flaws:
            best, flaws = Puzzle("shift", start, None, par, order.options), found
    return best


def spends(puzzle: Puzzle, lexicon: Lexicon) -> Sequence[str]:
    return list(nearest_words(lexicon, puzzle.start, wraps(puzzle.options)))


def count_puzzles(lexicon: Lexicon, order: Order, rng: Random, enough: float = inf) -> int:
    if not can_serve(lexicon):
        return 0
    dial, words, total = (
        Dial(lexicon.spelling.alphabet, wraps(order.options)),
        lexicon.words.common,
        0.0,
    )
    for par in BANDS[order.difficulty].pars:
        scrambles = len(words) * len(turnings(lexicon.length, par))
        starts = (scramble(dial, rng.choice(words), par, rng) for _ in range(_SAMPLES_PER_PAR))
        answers = [
            sum(map(lexicon.is_common, fair_answers(lexicon, start, order.options, par)))
            if start
            else 0
            for start in rationed(starts)
        ]
        # A lock with several common answers is drawn once from each of them.
        total += sum(scrambles / count for count in answers if count) / len(answers)
        if total >= enough:
            break
    return round(total)


def can_serve(lexicon: Lexicon) -> bool:
    return len(lexicon.spelling.alphabet) <= MAX_DIAL_LETTERS and len(lexicon.words.common) > 1


@cache
def turnings(dials: int, moves: int) -> list[tuple[int, ...]]:
    """Every way to spend exactly that many moves on that many dials."""
    ways: list[tuple[int, ...]] = [()]
    for _ in range(dials):
        spare = ((way, moves - sum(map(abs, way))) for way in ways)
        ways = [(*way, offset) for way, left in spare for offset in range(-left, left + 1)]
    return [way for way in ways if sum(map(abs, way)) == moves]


def scramble(dial: Dial, word: str, moves: int, rng: Random) -> str | None:
    if not dial.holds(word):
        return None
    turned = map(dial.turned, word, rng.choice(turnings(len(word), moves)))
    letters = "".join(filter(None, turned))
    return letters if len(letters) == len(word) else None


def fair_answers(lexicon: Lexicon, start: str, options: Options, par: int) -> list[str]:
    """The accepted words at this par, or none if the lock would be unfair."""
    if lexicon.accepts(start):  # Nearly always, in a dense list: that spares it a search.
        return []
    wrap = wraps(options)
    near = nearest_words(lexicon, start, wrap, RUNNER_UP_SLACK)
    if min(near.values(), default=None) != par:
        return []
    common = list(islice(filter(lexicon.is_common, sorted(near, key=near.__getitem__)), 2))
    if len(common) < 2 or near[common[0]] != par:
        return []
    if any(moves <= par for moves in nearest_banned(lexicon, start, wrap).values()):
        return []
    rows = reels.rows(Dial(lexicon.spelling.alphabet, wrap), start)
    if any(reels.banned_places(lexicon, row) for row in rows.values()):
        return []
    return [word for word, moves in near.items() if moves == par]
