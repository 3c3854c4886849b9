"""How long a rated puzzle takes to make, beside a plain practice of about its difficulty."""

from itertools import product
from random import Random
from statistics import median

from bot.core.generation import make_on_request, make_rated
from bot.puzzles.games import GAMES
from bot.puzzles.modes import PRACTICE, RATED
from bot.puzzles.rating import Rating
from bot.words.bundled import LANGUAGES
from bot.words.wordlist import WordList
from tests.support.one_server import one_server
from tests.support.words import english

from .crowd import waited
from .figures import duration, slow_down, time_limit
from .history import word_list

LEVELS = {1000: "easy", 1500: "normal", 1800: "hard", 3000: "hard"}
ROUNDS, DENSE_ROUNDS = 15, 3


def _plain(words):
    """With no language, so no frequencies."""
    return WordList(*[frozenset(words)] * 3)


def _dictionaries():
    yield from ((language, language, None) for language in LANGUAGES)
    short = sorted(word for word in english().common if len(word) == 4)
    yield "400 words", "en", _plain(Random(0).sample(short, 400))
    yield "350,000 words", "en", word_list(350_000)
    yield "dense", "en", _plain(map("".join, product("abcdefghijk", repeat=4)))


async def _race(runtime, style, game, level, rounds):
    """Seconds for each rated puzzle and each plain one. The first pair loads the words."""
    rated, plain = [], []
    for _ in range(rounds + 1):
        for times, making in (
            (rated, make_rated(runtime, style, RATED, game, 2, Rating(level), {})),
            (plain, make_on_request(runtime, style, PRACTICE, game, LEVELS[level], 2)),
        ):
            times.append((await waited(making))[0])
    return rated[1:], plain[1:]


async def measure():
    kinds, slowest = {level: [] for level in LEVELS}, (0, "")
    for name, language, words in _dictionaries():
        async with one_server(language, words) as (runtime, style, _):
            for game, level in product(GAMES, LEVELS):
                rounds = DENSE_ROUNDS if name == "dense" else ROUNDS
                rated, plain = await _race(runtime, style, game, level, rounds)
                kinds[level].append((median(rated), median(plain), f"{game}, {name}"))
                slowest = max(slowest, (max(rated), f"{game}, {name}"))
    lines = []
    for level, timed in kinds.items():
        ours, peer, _ = sorted(timed, key=lambda each: each[0] / each[1])[len(timed) // 2]
        work = f"A rated puzzle for a player of {level}, the middle of {len(timed)} kinds"
        lines.append(slow_down(work, ours, peer, f"{LEVELS[level]} practice", "≤ 1.5"))
        lines += [f"{level}, {kind}: {duration(a)}, plain {duration(b)}" for a, b, kind in timed]
    every = [(*each, level) for level, timed in kinds.items() for each in timed]
    ours, peer, kind, level = max(every, key=lambda each: each[0] / each[1])
    worst = slow_down(f"Worst kind: {kind}, {level}", ours, peer, LEVELS[level], None)
    return [*lines, worst, time_limit("The slowest of all", slowest[0], 300, slowest[1])]
