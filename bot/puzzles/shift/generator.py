"""Making fair locks, by turning the dials away from a common word."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from math import inf
from random import Random

from bot.puzzles.budget import rationed
from bot.puzzles.game import Band, Difficulty, Order, Puzzle
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import MAX_DIAL_LETTERS, Dial
from bot.puzzles.shift.search import nearest_banned, nearest_words

BANDS: Mapping[Difficulty, Band] = {
    "easy": Band((3,), range(2, 4)),
    "normal": Band((4,), range(3, 6)),
    "hard": Band((5,), range(4, 7)),
}
RUNNER_UP_SLACK = 2
# Par 7 and above plays like blind search.
_PLAYABLE_PARS = range(1, 7)
_TRIES_PER_PAR = 1500
_SAMPLES_PER_PAR = 300


def generate(lexicon: Lexicon, order: Order, rng: Random) -> Puzzle | None:
    if not _can_serve(lexicon):
        return None
    band = BANDS[order.difficulty]
    for par in sorted(rng.sample(_PLAYABLE_PARS, len(_PLAYABLE_PARS)), key=band.gap):
        for _ in rationed(range(_TRIES_PER_PAR)):
            start = _scramble(lexicon, order.wrap, par, rng)
            if not start or start in order.used or start in order.reserved:
                continue
            if _fair_answers(lexicon, start, order.wrap, par):
                return Puzzle("shift", start, None, par, order.wrap)
    return None


def count_puzzles(lexicon: Lexicon, order: Order, rng: Random, enough: float = inf) -> int:
    if not _can_serve(lexicon):
        return 0
    total = 0.0
    for par in BANDS[order.difficulty].pars:
        scrambles = len(lexicon.sorted_common) * len(_turnings(lexicon.length, par))
        starts = (_scramble(lexicon, order.wrap, par, rng) for _ in range(_SAMPLES_PER_PAR))
        answers = [
            _fair_answers(lexicon, start, order.wrap, par) if start else 0
            for start in rationed(starts)
        ]
        # A lock with several common answers is drawn once from each of them.
        total += sum(scrambles / count for count in answers if count) / len(answers)
        if total >= enough:
            break
    return round(total)


def _can_serve(lexicon: Lexicon) -> bool:
    return len(lexicon.spelling.alphabet) <= MAX_DIAL_LETTERS and len(lexicon.sorted_common) > 1


@cache
def _turnings(dials: int, moves: int) -> list[tuple[int, ...]]:
    """Every way to spend exactly that many moves on that many dials."""
    ways: list[tuple[int, ...]] = [()]
    for _ in range(dials):
        spare = ((way, moves - sum(map(abs, way))) for way in ways)
        ways = [(*way, turn) for way, left in spare for turn in range(-left, left + 1)]
    return [way for way in ways if sum(map(abs, way)) == moves]


def _scramble(lexicon: Lexicon, wrap: bool, moves: int, rng: Random) -> str | None:
    dial = Dial(lexicon.spelling.alphabet, wrap)
    word = rng.choice(lexicon.sorted_common)
    if not dial.holds(word):
        return None
    turned = map(dial.turned, word, rng.choice(_turnings(len(word), moves)))
    letters = "".join(filter(None, turned))
    return letters if len(letters) == len(word) else None


def _fair_answers(lexicon: Lexicon, start: str, wrap: bool, par: int) -> int:
    """How many common words lie at this par, or 0 if the lock would be unfair."""
    near = nearest_words(lexicon, start, wrap, RUNNER_UP_SLACK)
    common = [moves for word, moves in near.items() if lexicon.is_common(word)]
    if len(common) < 2 or not min(near.values()) == min(common) == par:
        return 0
    if any(lexicon.is_banned(start[a:b]) for a, b in combinations(range(len(start) + 1), 2)):
        return 0
    dial = Dial(lexicon.spelling.alphabet, wrap)
    # The board shows each dial's neighbours in a row above and a row below.
    rows = ("".join(dial.turned(letter, way) or " " for letter in start) for way in (1, -1))
    if any(map(lexicon.is_banned, rows)):
        return 0
    if any(moves <= par for moves in nearest_banned(lexicon, start, wrap).values()):
        return 0
    return common.count(par)
