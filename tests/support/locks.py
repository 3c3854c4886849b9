"""Years of daily locks, checked against a brute-force oracle that shares no code with the search.

After changing the generator or a word pack, run `python -m tests.support.locks --help`.
"""

from collections import Counter, deque
from functools import cache
from itertools import cycle, islice, product
from random import Random
from statistics import mean, median
from time import process_time

import numpy as np
import typer

from bot.core.days.schedule import WEEK
from bot.puzzles.game import DIFFICULTIES, Order, fallbacks
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.recent import Recent
from bot.puzzles.shift.dial import NO_WRAP
from bot.words.bundled import LANGUAGES, bundled

SHIFT = GAMES["shift"]
PARS = {"easy": (2, 3), "normal": (3, 4, 5), "hard": (4, 5, 6)}
YEAR, MOST_USES = 365, 5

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


def check(language, schedule, days, length=None, wrap=True):
    """Counts of each difficulty's pars and of what went amiss, and the seconds for each lock."""
    rng, options = Random(f"{language} {schedule} {length} {wrap}"), () if wrap else (NO_WRAP,)
    history, used, seconds, amiss = [], set(), [], Counter()
    pars, years = {each: Counter() for each in PARS}, {each: deque() for each in PARS}
    recent = {each: Recent() for each in PARS}
    for level in islice(cycle(WEEK if schedule == "weekly" else [schedule]), days):
        uses = recent[level].words
        if len(years[level]) == YEAR:
            uses.subtract(years[level].popleft())
        for size, avoided in fallbacks(SHIFT, level, length, history, rng):
            lexicon, began = lexicon_for(language, size), process_time()
            order = Order(level, options, avoided, recent=recent[level])
            if lock := SHIFT.generate(lexicon, order, rng):
                break
        seconds.append(process_time() - began)
        par, at_par, sweep = measured(language, lock.start, wrap)
        assert lock.par == par and at_par & sweep, lock
        uses.update(at_par)
        years[level].append(at_par)
        pars[level][par] += 1
        amiss["sweep"] += not 3 <= len(sweep) <= 8
        amiss["repeat"] += lock.start in used
        amiss["cap"] += max(uses[word] for word in at_par) > MOST_USES
        amiss["band"] += par not in PARS[level]
        history.append(lock.start)
        used.add(lock.start)
    return {level: counts for level, counts in pars.items() if counts}, +amiss, seconds


def main(
    languages: str = ",".join(LANGUAGES),
    schedules: str = ",".join(("weekly", *DIFFICULTIES)),
    lengths: str = typer.Option("0", help="Fixed lengths, such as 3,4,5,6. 0 is none."),
    wrap: bool = True,
    days: int = 5 * YEAR + 1,
):
    """Print each setting's par shares, what went amiss, and the median and mean time to make."""
    for language, length, schedule in product(
        *(each.split(",") for each in (languages, lengths, schedules))
    ):
        pars, amiss, seconds = check(language, schedule, days, int(length) or None, wrap)
        shares = "; ".join(
            " ".join(f"{par}:{counts[par] / counts.total():.0%}" for par in sorted(counts))
            for counts in pars.values()
        )
        times = f"{median(seconds) * 1000:.2f}/{mean(seconds) * 1000:.2f} ms"
        print(language, length, schedule, shares, dict(amiss) or "ok", times, sep="  ", flush=True)


if __name__ == "__main__":
    typer.run(main)
