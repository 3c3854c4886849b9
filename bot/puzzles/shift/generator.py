"""Making fair locks, by turning the dials away from a common word."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from math import inf
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.puzzles.budget import rationed
from bot.puzzles.game import Band, Difficulty, Options, Order, Puzzle
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.recent import excess
from bot.puzzles.shift import reels
from bot.puzzles.shift.dial import MAX_DIAL_LETTERS, Dial, wraps
from bot.puzzles.shift.effort import effort
from bot.puzzles.shift.overlap import Overlap
from bot.puzzles.shift.scrambling import Scrambles
from bot.puzzles.shift.search import RUNNER_UP_SLACK, nearest_banned, nearest_words
from bot.puzzles.shuffling import shuffled

BANDS: Mapping[Difficulty, Band] = {
    "easy": Band((3,), range(2, 4)),
    "normal": Band((4,), range(3, 6)),
    "hard": Band((5,), range(4, 7)),
}
# By length, the `effort` that suits each difficulty. The gaps between them allow for people
# differing from the model, and the top of hard keeps out locks that are merely obscure. Every par
# of a band must have plenty of locks in its range.
EFFORTS: Mapping[int, Mapping[Difficulty, tuple[float, float]]] = {
    3: {"easy": (0, 4.6), "normal": (5.1, 6.3), "hard": (6.8, 12)},
    4: {"easy": (0, 4.9), "normal": (6.0, 7.8), "hard": (8.6, 13)},
    5: {"easy": (0, 5.4), "normal": (6.6, 8.4), "hard": (9.6, 14)},
    6: {"easy": (0, 6.0), "normal": (7.2, 9.0), "hard": (10.2, 15)},
}
MOST_USES = 5
"""How many locks in a year of one difficulty may have the same word at par."""
# Par 7 and above plays like blind search.
PLAYABLE_PARS = range(1, 7)
_WORDS_PER_PAR = 600
# Each word tried is compared with the whole list, so a huge list gets fewer.
_COMPARISONS_PER_PAR = 30_000_000
_WORK_PER_WORD, _WORK_FOR_A_CHOSEN_WORD = 30_000, 3_000_000
_MOST_RATED, _RATED_PER_WORD = 40, 2
_SAMPLES_PER_PAR = 150


class Flaws(NamedTuple):
    """How a fair lock falls short of its order, the gravest first."""

    repeat: float = 0
    off_sweep: float = 0
    off_band: int = 0
    overuse: float = 0
    swept: bool = False
    """Its answer was in a neighbour's sweep, or the other way round."""
    redraws: int = 0
    """How many pars were drawn before its own."""
    off_effort: float = 0


# A search starts as if it had found a lock that is just too poor.
_TOO_POOR = {
    "caps": Flaws(overuse=1),
    "band": Flaws(overuse=inf),
    "month": Flaws(off_sweep=inf),
    None: Flaws(repeat=inf),
}


class Lock(NamedTuple):
    puzzle: Puzzle
    flaws: Flaws


def generate(lexicon: Lexicon, order: Order, rng: Random) -> Puzzle | None:
    search = _Search(lexicon, order, rng, _WORK_PER_WORD, _RATED_PER_WORD)
    found = search.best(lambda: _some_words(lexicon, rng))
    return found.puzzle if found else None


def lock_on(lexicon: Lexicon, order: Order, word: str, rng: Random, *, alone: bool) -> Lock | None:
    """`alone` allows no other common word at par, so that this one is the answer."""
    search = _Search(lexicon, order, rng, _WORK_FOR_A_CHOSEN_WORD, _MOST_RATED, alone)
    return search.best(lambda: [word])


@dataclass
class _Search:
    lexicon: Lexicon
    order: Order
    rng: Random
    work_per_word: int
    rated_per_word: int
    alone: bool = False

    def __post_init__(self) -> None:
        self._dial = Dial(self.lexicon.spelling.alphabet, wraps(self.order.options))
        self._puzzle: Puzzle | None = None
        self._flaws = _TOO_POOR[self.order.firm_on]
        self._overlap = Overlap(self.lexicon, self.order.neighbours)

    def best(self, words: Callable[[], Iterable[str]]) -> Lock | None:
        """The par is drawn first, or the pars whose locks are easiest to find would prevail."""
        if not can_serve(self.lexicon):
            return None
        gap = BANDS[self.order.difficulty].gap
        pars = sorted(self.rng.sample(PLAYABLE_PARS, len(PLAYABLE_PARS)), key=gap)
        for redraws, par in enumerate(pars):
            if (hope := Flaws(off_band=gap(par), redraws=redraws)) < self._flaws:
                self._try_par(par, words(), hope)
        return Lock(self._puzzle, self._flaws) if self._puzzle else None

    def _try_par(self, par: int, words: Iterable[str], hope: Flaws) -> None:
        """`hope` is the best that a lock of this par can be."""
        rated = 0
        for word in rationed(words):
            if self._dial.holds(word) and (flaws := self._using(hope, [word])) < self._flaws:
                rated += self._try_word(par, word, flaws)
            if rated >= _MOST_RATED:  # Only a graver flaw than effort is still worth the wait.
                hope = hope._replace(off_effort=inf)
            if hope >= self._flaws:
                return

    def _try_word(self, par: int, word: str, hope: Flaws) -> int:
        """Returns how many locks it rated."""
        lexicon, order, dial, rated = self.lexicon, self.order, self._dial, 0
        least, most = EFFORTS[lexicon.length][order.difficulty]
        scrambles = Scrambles(lexicon, dial, word, par, self.rng, self.work_per_word)
        for start, off_sweep, rivals in scrambles:
            hope = hope._replace(off_sweep=off_sweep)
            if hope >= self._flaws:
                break
            if start in order.used or start in order.reserved or (self.alone and rivals):
                continue
            answers = nearest_words(lexicon, start, dial.wrap)
            flaws = self._using(hope, answers)
            if self._overlap.sweeps_a_coming_answer(start, dial.wrap):
                flaws = flaws._replace(swept=True)
            if flaws >= self._flaws:
                continue
            rating = effort(lexicon, dial, start, filter(lexicon.is_common, answers))
            flaws = flaws._replace(off_effort=max(least - rating, rating - most, 0))
            if flaws < self._flaws and _is_decent(lexicon, dial, start, par):
                self._puzzle, self._flaws = Puzzle("shift", start, None, par, order.options), flaws
            if (rated := rated + 1) == self.rated_per_word:
                hope = hope._replace(off_effort=inf)
        return rated

    def _using(self, flaws: Flaws, words: Collection[str]) -> Flaws:
        return flaws._replace(
            repeat=self._overlap.of_answers(words),
            overuse=excess(self.order.recent.words, words, MOST_USES),
            swept=self._overlap.were_swept(words),
        )


def _some_words(lexicon: Lexicon, rng: Random) -> Iterator[str]:
    common = lexicon.words.common
    most = min(_WORDS_PER_PAR, _COMPARISONS_PER_PAR // len(lexicon.words.accepted))
    words = map(common.__getitem__, islice(shuffled(len(common), rng), most))
    return (word for word in words if word not in lexicon.blocked)


def spends(puzzle: Puzzle, lexicon: Lexicon) -> Sequence[str]:
    return list(nearest_words(lexicon, puzzle.start, wraps(puzzle.options)))


def count_puzzles(lexicon: Lexicon, order: Order, rng: Random, enough: float = inf) -> int:
    """Only those with a sweep of the right size, as the rest are a last resort."""
    if not can_serve(lexicon):
        return 0
    dial, total = Dial(lexicon.spelling.alphabet, wraps(order.options)), 0.0
    common = len(lexicon.words.common) - sum(w in lexicon.words.common for w in lexicon.blocked)
    for par in BANDS[order.difficulty].pars:
        words = islice(cycle(_some_words(lexicon, rng)), _SAMPLES_PER_PAR)
        counts = [_locks_on(lexicon, dial, word, par, rng) for word in rationed(words)]
        total += common * fmean(counts or [0])
        if total >= enough:
            break
    return round(total)


def _locks_on(lexicon: Lexicon, dial: Dial, word: str, par: int, rng: Random) -> float:
    """A guess from one of them. A lock with several common answers is shared among those."""
    if not dial.holds(word):
        return 0
    scrambles = Scrambles(lexicon, dial, word, par, rng, _WORK_PER_WORD)
    if not scrambles.with_sweep:
        return 0
    start, _, rivals = next(iter(scrambles))
    return scrambles.with_sweep / (1 + rivals) if _is_decent(lexicon, dial, start, par) else 0


def can_serve(lexicon: Lexicon) -> bool:
    return len(lexicon.spelling.alphabet) <= MAX_DIAL_LETTERS and len(lexicon.words.common) > 1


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
    if not _is_decent(lexicon, Dial(lexicon.spelling.alphabet, wrap), start, par):
        return []
    return [word for word, moves in near.items() if moves == par]


def _is_decent(lexicon: Lexicon, dial: Dial, start: str, par: int) -> bool:
    """Whether no banned word is within par, or in a row of the reels."""
    if any(moves <= par for moves in nearest_banned(lexicon, start, dial.wrap).values()):
        return False
    return not any(reels.banned_places(lexicon, row) for row in reels.rows(dial, start).values())
