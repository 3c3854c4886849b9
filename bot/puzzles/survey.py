"""What a word list can be played for."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from bot.i18n import Phrase
from bot.puzzles.game import DIFFICULTIES, Difficulty, Game, Order, lengths_to_try
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.words.importing import CommonSource, Reading, Skipped
from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS, WordList

_SAMPLES = 10

Pool = Mapping[Difficulty, int]
"""Roughly how many fair puzzles. All are 0 if the only ones lie outside the difficulties."""


@dataclass(frozen=True)
class Survey:
    """A reading without its words, which are too many to bring back from the child process."""

    words_by_length: Mapping[int, int]
    skipped: tuple[Skipped, ...]
    spelling: Spelling
    samples: list[str]
    common: int
    common_source: CommonSource
    pools: Mapping[str, Pool | None]
    """By game. None if the list can make no puzzle of it."""
    notes: tuple[Phrase, ...]

    @property
    def games(self) -> list[str]:
        """Those that the list can serve."""
        return [name for name, pool in self.pools.items() if pool is not None]


def survey(reading: Reading) -> Survey:
    words, rng = reading.words, Random(0)
    lexicons = {length: Lexicon(words.of_length(length)) for length in WORD_LENGTHS}
    pools = {name: _pool(game, lexicons, rng) for name, game in GAMES.items()}
    return Survey(
        words_by_length=dict(sorted(Counter(map(len, words.accepted)).items())),
        skipped=reading.skipped,
        spelling=words.spelling,
        samples=_samples(words, rng),
        common=len(words.common),
        common_source=reading.common_source,
        pools=pools,
        notes=reading.notes,
    )


def _samples(words: WordList, rng: Random) -> list[str]:
    # Words with unusual letters are the ones that show a misread.
    unusual = sorted(word for word in words.accepted - words.offensive if not word.isascii())
    samples = rng.sample(unusual, min(len(unusual), _SAMPLES // 2))
    others = sorted(word for word in words.common if word not in samples)
    return sorted(samples + rng.sample(others, min(len(others), _SAMPLES - len(samples))))


def _pool(game: Game, lexicons: Mapping[int, Lexicon], rng: Random) -> Pool | None:
    counts = {}
    for difficulty in DIFFICULTIES:
        lengths = lengths_to_try(game, difficulty, None, rng)
        sizes = (game.count_puzzles(lexicons[n], Order(difficulty), rng) for n in lengths)
        counts[difficulty] = _rough(next(filter(None, sizes), 0))
    any_at_all = (game.generate(lexicons[length], Order("easy"), rng) for length in game.lengths)
    return counts if any(counts.values()) or any(any_at_all) else None


def _rough(number: int) -> int:
    return round(number, 2 - len(str(number)))
