"""Years of dailies, checked against a brute-force oracle that shares no code with the search.

After changing a generator or a word pack, run `python -m tests.support.variety --help`.
"""

from collections import Counter, defaultdict, deque
from functools import cache
from itertools import product
from random import Random
from statistics import mean, median
from time import process_time

import numpy as np
import typer

from bot.cli.generate import in_a_row
from bot.core.days.schedule import WEEK
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import NO_WRAP
from bot.words.bundled import LANGUAGES, bundled

PARS = {
    "ladder": {"easy": (3, 4), "normal": (5, 6), "hard": (7, 8, 9)},
    "shift": {"easy": (2, 3), "normal": (3, 4, 5), "hard": (4, 5, 6)},
}
MOST_USES = {"ladder": 10, "shift": 5}
YEAR, MONTH, MOST_ENDS, RUNGS = 365, 30, 3, 4

_words = cache(bundled)


@cache
def lexicon_for(language, length):
    return Lexicon(_words(language).of_length(length))


@cache
def _turns(language, length, wrap):
    """The words, and the turns to each of them from every letter of every dial."""
    listed = _words(language)
    words = sorted(word for word in listed.accepted if len(word) == length)
    alphabet, turns = listed.spelling.alphabet, {}
    for dial in range(length):
        places = np.array([alphabet.index(word[dial]) for word in words], np.int16)
        for place, letter in enumerate(alphabet):
            up, down = (places - place) % len(alphabet), (place - places) % len(alphabet)
            turns[dial, letter] = np.minimum(up, down) if wrap else abs(places - place)
    return words, turns


def measured(language, start, wrap=True):
    """A lock's par, its accepted words at par, and its sweep."""
    words, turns = _turns(language, len(start), wrap)
    moves = sum(turns[place] for place in enumerate(start))
    par = int(moves.min())
    near = {words[index]: moves[index] for index in np.flatnonzero(moves <= par + 2)}
    at_par = {word for word in near if near[word] == par}
    return par, at_par, near.keys() & _words(language).common


@cache
def _links(language, length):
    alike, links = defaultdict(set), defaultdict(set)
    for word in _words(language).accepted:
        if len(word) == length:
            for place in range(length):
                alike[word[:place], word[place + 1 :]].add(word)
    for words in alike.values():
        for word in words:
            links[word] |= words - {word}
    return links


def steps_at_par(language, start, goal):
    """Each word of any shortest route, with the move at which it comes."""
    links = _links(language, len(start))

    def beside(words):
        return set().union(*map(links.__getitem__, words))

    out, back = [{start}], [{goal}]
    while out[-1].isdisjoint(back[-1]):
        rings = min(out, back, key=lambda rings: len(rings[-1]))
        rings.append(beside(rings[-1]).difference(*rings[-2:]))
        assert rings[-1], f"nothing joins {start} and {goal}"
    layers = deque([out.pop() & back.pop()])
    for ring in reversed(out):
        layers.appendleft(ring & beside(layers[0]))
    for ring in reversed(back):
        layers.append(ring & beside(layers[-1]))
    return {word: step for step, layer in enumerate(layers) for word in layer}


def _runs_along(route, steps):
    at = [steps.get(word, -9) for word in route]
    runs = (at[first : first + RUNGS] for first in range(len(at) - RUNGS + 1))
    return any(
        run == list(range(run[0], run[0] + way * RUNGS, way)) for run in runs for way in (1, -1)
    )


class Judge:
    """Takes one game's dailies day by day, and counts what goes amiss."""

    def __init__(self, language="en"):
        self.language, self.amiss = language, Counter()
        self.pars, self.lengths = defaultdict(Counter), defaultdict(Counter)
        self._month, self._had = deque(maxlen=MONTH), set()
        self._years = defaultdict(lambda: (deque(), Counter()))

    def add(self, puzzle, level):
        ends = frozenset((puzzle.start, puzzle.goal))
        words = self._ladder(puzzle, level) if puzzle.goal else self._lock(puzzle)
        self._note("cap", self._most(level, words) > MOST_USES[puzzle.game])
        self._note("band", puzzle.par not in PARS[puzzle.game][level])
        self._note("twice", ends in self._had)
        self._had.add(ends)
        self.pars[level][puzzle.par] += 1
        self.lengths[level][len(puzzle.start)] += 1

    def _note(self, fault, found):
        if found:
            self.amiss[fault] += 1

    def _most(self, kind, words):
        year, uses = self._years[kind]
        if len(year) == YEAR:
            uses.subtract(year.popleft())
        year.append(words)
        uses.update(words)
        return max(uses[word] for word in words)

    def _ladder(self, puzzle, level):
        steps = steps_at_par(self.language, puzzle.start, puzzle.goal)
        route = GAMES["ladder"].solve(puzzle, lexicon_for(self.language, len(puzzle.start)), set())
        assert [steps[word] for word in route] == list(range(puzzle.par + 1)), puzzle
        assert route[-1] == puzzle.goal and _words(self.language).common.issuperset(route), puzzle
        self._note("rungs", any(len({*route} & {*old}) >= RUNGS for old in self._month))
        self._note("along", any(_runs_along(old, steps) for old in self._month))
        self._note("ends", self._most((level, "ends"), (route[0], route[-1])) > MOST_ENDS)
        self._month.append(route)
        return route

    def _lock(self, puzzle):
        par, at_par, sweep = measured(self.language, puzzle.start, NO_WRAP not in puzzle.options)
        assert puzzle.par == par and at_par & sweep, puzzle
        self._note("sweep", not 3 <= len(sweep) <= 8)
        self._note("word", any(at_par & old for old, _ in self._month))
        self._note("swept", any(at_par & old for _, old in self._month))
        self._month.append((at_par, sweep))
        return at_par


def check(game, language, schedule, days, length=None, wrap=True):
    """The judge of those days, and the seconds that each took to make."""
    rng, options = Random(f"{language} {schedule} {length} {wrap}"), () if wrap else (NO_WRAP,)
    week, judge, seconds = WEEK if schedule == "weekly" else [schedule], Judge(language), []
    run = in_a_row(GAMES[game], lambda n: lexicon_for(language, n), week, length, options, rng)
    for _ in range(days):
        began = process_time()
        puzzle, level = next(run)
        seconds.append(process_time() - began)
        judge.add(puzzle, level)
    return judge, seconds


def _shares(by_level):
    return "; ".join(
        " ".join(f"{key}:{counts[key] / counts.total():.0%}" for key in sorted(counts))
        for counts in by_level.values()
    )


def main(
    games: str = ",".join(GAMES),
    languages: str = ",".join(LANGUAGES),
    schedules: str = "weekly,hard",
    lengths: str = typer.Option("0", help="Fixed lengths, such as 3,4,5,6. 0 is none."),
    wrap: bool = True,
    days: int = 5 * YEAR + 1,
):
    """Print what went amiss, the shares of lengths and pars, and the median and mean time."""
    settings = (each.split(",") for each in (games, languages, lengths, schedules))
    for game, language, length, schedule in product(*settings):
        judge, seconds = check(game, language, schedule, days, int(length) or None, wrap)
        print(
            f"{game} {language} {length} {schedule}",
            dict(judge.amiss) or "ok",
            f"lengths {_shares(judge.lengths)}",
            f"pars {_shares(judge.pars)}",
            f"{median(seconds) * 1000:.2f}/{mean(seconds) * 1000:.2f} ms",
            sep="  ",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
