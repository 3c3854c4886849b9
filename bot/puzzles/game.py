"""The interface that every game supplies. Every mode of play is written against it."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from math import inf
from random import Random
from typing import Literal, Protocol

from bot.errors import Refusal
from bot.i18n import Message
from bot.puzzles.lexicon import Lexicon

Difficulty = Literal["easy", "normal", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "normal", "hard")
MAX_MOVES = 99

Route = tuple[str, ...]
"""Words in the order played, whether or not they get anywhere. The first is the puzzle's start."""


@dataclass(frozen=True)
class Puzzle:
    game: str
    start: str
    goal: str | None
    par: int
    wrap: bool = True

    @property
    def key(self) -> str:
        """Equal for puzzles that a player would call the same, such as a ladder reversed."""
        return " ".join(sorted(filter(None, (self.start, self.goal))))


@dataclass(frozen=True)
class Band:
    lengths: tuple[int, ...]
    pars: range

    def gap(self, par: int) -> int:
        return max(self.pars[0] - par, par - self.pars[-1], 0)


@dataclass(frozen=True)
class Order:
    """What a generator is asked for."""

    difficulty: Difficulty
    wrap: bool = True
    used: Set[str] = frozenset()
    """Keys of puzzles not to repeat."""
    reserved: Set[str] = frozenset()
    """Words that must not start or end the puzzle."""


@dataclass(frozen=True)
class Turn:
    route: Route
    problem: str | None = None
    unknown_word: str | None = None
    """Set when the problem is a word that the dictionary lacks."""


@dataclass(frozen=True)
class Status:
    moves: int
    finished: bool


@dataclass(frozen=True)
class Hint:
    key: str
    """Equal for hints that tell the same thing, so that each is paid for once. No spaces."""
    text: str


@dataclass(frozen=True)
class Review:
    wasted: tuple[int, ...] = ()
    """For each move, how many moves it added to the best finish still possible."""
    better: str | None = None
    """A common word that would have avoided the first slip."""
    near_misses: Mapping[str, int] = field(default_factory=dict)
    """Common words just past par, with their costs."""


class Game(Protocol):
    """`blocked` is always the words blocked since the puzzle was made: never reveal them."""

    name: str
    """Stored, and typed in commands, so the same in every language."""
    title: Message
    noun: Message
    """The title as it is written within a sentence."""
    lengths: range
    bands: Mapping[Difficulty, Band]

    def generate(self, lexicon: Lexicon, order: Order, rng: Random) -> Puzzle | None:
        """A fair puzzle in the band, or else the nearest to it. Bounded in time."""

    def count_puzzles(
        self, lexicon: Lexicon, order: Order, rng: Random, enough: float = inf
    ) -> int:
        """Roughly how many fair puzzles lie in the band. It may stop once it has `enough`."""

    def read(self, puzzle: Puzzle, lexicon: Lexicon, route: Route, text: str) -> Turn:
        """Apply what a player typed."""

    def move(self, puzzle: Puzzle, lexicon: Lexicon, route: Route, move: str) -> Turn:
        """Apply one of the board's buttons."""

    def status(self, puzzle: Puzzle, lexicon: Lexicon, route: Route) -> Status: ...

    def solve(self, puzzle: Puzzle, lexicon: Lexicon, blocked: Set[str]) -> tuple[str, ...]:
        """The answer in common words; empty if none can be shown."""

    def count_answers(self, puzzle: Puzzle, lexicon: Lexicon) -> int:
        """How many ways there are to reach par, in any accepted words."""

    def hints(
        self, puzzle: Puzzle, lexicon: Lexicon, route: Route, blocked: Set[str]
    ) -> list[Hint]:
        """Every hint that holds here. The first two help with the next move, the vaguer first."""

    def review(
        self, puzzle: Puzzle, lexicon: Lexicon, route: Route, blocked: Set[str]
    ) -> Review: ...


def check_length(game: Game, length: int | None) -> None:
    if length is not None and length not in game.lengths:
        raise Refusal(f"A {game.name} has {game.lengths[0]} to {game.lengths[-1]} letters.")


def lengths_to_try(
    game: Game, difficulty: Difficulty, length: int | None, rng: Random
) -> list[int]:
    """The chosen length or the band's, and then the others, nearest first."""
    usual = game.bands[difficulty].lengths
    wanted = [length] if length else rng.sample(usual, len(usual))
    return wanted + sorted(set(game.lengths) - set(wanted), key=lambda n: (abs(n - wanted[0]), n))


def fallbacks(
    game: Game, difficulty: Difficulty, length: int | None, history: Sequence[str], rng: Random
) -> Iterator[tuple[int, Set[str]]]:
    """Lengths to try, each with the keys to avoid, from the ideal to the last resort.

    `history` is oldest first. Once a dictionary runs out, its older puzzles come round again.
    """
    ordered = lengths_to_try(game, difficulty, length, rng)
    memories = (history, history[(len(history) + 1) // 2 :], ()) if history else ((),)
    for lengths in (ordered[:1], ordered[1:]) if length else (ordered,):
        for memory in memories:
            used = frozenset(memory)
            yield from ((candidate, used) for candidate in lengths)
