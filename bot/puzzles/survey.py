"""What a word list can be played for."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from bot.puzzles.game import DIFFICULTIES, Game, Order, lengths_to_try
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import why_no_dial
from bot.words.importing.reader import Reading
from bot.words.wordlist import WORD_LENGTHS

_SAMPLES = 10


@dataclass(frozen=True)
class Survey:
    facts: Mapping[str, list[str]]
    """Plain lines under their headings. They quote the file, so escape them for Discord."""
    games: list[str]
    """Those that the list can serve."""


def survey(reading: Reading) -> Survey:
    words, rng = reading.words, Random(0)
    lexicons = {length: Lexicon(words.of_length(length), length) for length in WORD_LENGTHS}
    for lexicon in lexicons.values():
        _ = lexicon.graph  # A list too dense to search is refused now, not on some later morning.
    pools = {name: _pool(game, lexicons, rng) for name, game in GAMES.items()}
    games = [name for name, pool in pools.items() if pool]
    verdict = []
    if len(games) < len(GAMES):
        verdict = [
            f"This list serves only {' and '.join(games)}."
            if games
            else "This list can make no puzzle."
        ]

    by_length = sorted(Counter(map(len, words.accepted)).items())
    # Words with unusual letters are the ones that show a misread.
    unusual = sorted(word for word in words.accepted if not word.isascii())
    samples = rng.sample(unusual, min(len(unusual), _SAMPLES // 2))
    others = sorted(set(words.common) - set(samples))
    samples += rng.sample(others, min(len(others), _SAMPLES - len(samples)))
    alphabet = words.spelling.alphabet
    facts = {
        f"{len(words.accepted):,} words kept": [
            ", ".join(f"{count:,} of {length} letters" for length, count in by_length)
        ],
        "Skipped": [
            f"{each.count:,} {each.reason}" + f": {', '.join(each.examples)}" * bool(each.examples)
            for each in reading.skipped
        ],
        "Alphabet": [why_no_dial(alphabet) or " ".join(alphabet)],
        "Sample words": [", ".join(sorted(samples))],
        "Common words": [f"{len(words.common):,}, from {reading.common_source}."],
        "Fair puzzles": [f"{name.title()}: {pool or 'none'}" for name, pool in pools.items()]
        + verdict,
        "Notes": list(reading.notes),
    }
    return Survey({heading: lines for heading, lines in facts.items() if lines}, games)


def _pool(game: Game, lexicons: Mapping[int, Lexicon], rng: Random) -> str | None:
    counts = {}
    for difficulty in DIFFICULTIES:
        lengths = lengths_to_try(game, difficulty, None, rng)
        sizes = (game.count_puzzles(lexicons[n], Order(difficulty), rng) for n in lengths)
        counts[difficulty] = next(filter(None, sizes), 0)
    if any(counts.values()):
        return "about " + ", ".join(f"{_rough(n):,} {name}" for name, n in counts.items())
    if any(game.generate(lexicons[length], Order("easy"), rng) for length in game.lengths):
        return "only a few, outside the usual difficulties"
    return None


def _rough(number: int) -> int:
    return round(number, 2 - len(str(number)))
