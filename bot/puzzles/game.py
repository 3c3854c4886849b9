"""The interface that every game supplies. Every mode of play is written against it."""

from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from enum import Enum, auto
from math import inf
from random import Random
from typing import Literal, NamedTuple, Protocol

from bot.errors import Refusal
from bot.i18n import Message, Phrase, Storable
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.recent import Recent
from bot.words.spelling import Spelling

Difficulty = Literal["easy", "normal", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "normal", "hard")
DIFFICULTY_NAMES = {"easy": Message("easy"), "normal": Message("normal"), "hard": Message("hard")}
MAX_MOVES = 99

Route = tuple[str, ...]
"""Words in the order played, whether or not they get anywhere. The first is the puzzle's start."""

Options = tuple[str, ...]
"""Words that vary a game's rules. Only that game reads them, and by default there are none."""


@dataclass(frozen=True)
class Puzzle:
    game: str
    start: str
    goal: str | None
    par: int
    options: Options = ()

    @property
    def key(self) -> str:
        return key_of(self.start, self.goal)


def key_of(start: str, goal: str | None) -> str:
    """Equal for puzzles that a player would call the same, such as a ladder reversed."""
    if not goal:
        return start
    return f"{start} {goal}" if start < goal else f"{goal} {start}"


@dataclass(frozen=True)
class Band:
    lengths: tuple[int, ...]
    pars: range

    def gap(self, par: int) -> int:
        return max(self.pars[0] - par, par - self.pars[-1], 0)


class Grade(NamedTuple):
    """What makes puzzles of one game about equally hard."""

    length: int
    par: int
    effort: int


def grades_around(efforts: Mapping[int, Mapping[int, int]]) -> list[Grade]:
    """Those within a step of these efforts, which are by length and then by par."""
    return [
        Grade(length, par, effort + step)
        for length, by_par in efforts.items()
        for par, effort in by_par.items()
        for step in (-1, 0, 1)
    ]


class Neighbour(NamedTuple):
    """A daily within a month of the one being made."""

    puzzle: Puzzle
    words: Sequence[str]
    waypoints: Set[str]
    nearness: int
    """1 for a month away, and one more for each day nearer."""
    later: bool


Rule = Literal["caps", "band", "month"]
RULES: tuple[Rule, ...] = ("caps", "band", "month")
"""In the order that they give way: the caps on words, the par band, and repeating no neighbour."""


@dataclass(frozen=True)
class Order:
    """What a generator is asked for."""

    difficulty: Difficulty
    options: Options = ()
    used: Set[str] = frozenset()
    """Keys of puzzles not to repeat."""
    reserved: Set[str] = frozenset()
    """Words that must not start or end the puzzle."""
    recent: Recent = field(default_factory=Recent)
    """Keep within the game's caps on these words, or else come as near as the dictionary can."""
    neighbours: Sequence[Neighbour] = ()
    """Repeat none of these, or else as little and as far off as the dictionary can."""
    ideal: bool = False
    """Give nothing, and soon, rather than the nearest: something else will be tried."""
    firm_on: Rule | None = None
    """Give nothing rather than break this rule, or one that gives way after it."""
    thorough: bool = False
    """Search longer, as a quick search of every length found nothing within the caps."""
    related: bool = False
    """Only a pair from `Game.related` will do."""


@dataclass(frozen=True)
class Picked:
    """A puzzle made from words that a person chose."""

    puzzle: Puzzle
    answer: tuple[str, ...]
    """A way to par, as `Game.solve` gives one. It has the chosen words."""
    fair: bool = True
    """Whether common words reach par."""
    added: frozenset[str] = frozenset()
    """Ends that the dictionary lacks, which the puzzle's own must add."""
    miss: float = 0
    """How far it is from the difficulty ordered. Each move outside the band counts 1."""


@dataclass(frozen=True)
class Turn:
    route: Route
    problem: Storable | None = None
    """It is kept on the board, so it is made by a `Template`."""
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
    text: Phrase


@dataclass(frozen=True)
class Review:
    wasted: tuple[int, ...] = ()
    """For each move, how many moves it added to the best finish still possible."""
    better: str | None = None
    """A common word that would have avoided the first wasted move."""
    near_misses: Mapping[str, int] = field(default_factory=dict)
    """Common words just past par, with their costs."""


class Step(Enum):
    """What a move did to the distance left."""

    CLOSER = auto()
    SIDEWAYS = auto()
    AWAY = auto()


class Game(Protocol):
    """Subclass it. The members from `move` on have defaults that suit a simple game.

    `blocked` is always the words blocked since the puzzle was made: never reveal them.
    """

    name: str
    """Stored, and typed in commands, so the same in every language."""
    title: Message
    noun: Message
    """The title as it is written within a sentence."""
    lengths: range
    bands: Mapping[Difficulty, Band]
    grades: Sequence[Grade] = ()
    """Those that rated play looks for with `draw`. With none, it deals normal puzzles."""
    hides_theme: bool = False
    """Whether a chosen word is the puzzle's answer, which nothing before it may show."""
    sweep_slack: int | None = None
    """How far past par the words of its `sweep` lie, if it has one."""

    def generate(self, lexicon: Lexicon, order: Order, rng: Random) -> Puzzle | None:
        """A fair puzzle in the band, or else the nearest to it. Bounded in time."""

    def count_puzzles(
        self, lexicon: Lexicon, order: Order, rng: Random, enough: float = inf
    ) -> int:
        """Roughly how many fair puzzles lie in the band. It may stop once it has `enough`."""

    def read(self, puzzle: Puzzle, lexicon: Lexicon, route: Route, text: str) -> Turn:
        """Apply what a player typed."""

    def status(self, puzzle: Puzzle, lexicon: Lexicon, route: Route) -> Status: ...

    def solve(self, puzzle: Puzzle, lexicon: Lexicon, blocked: Set[str]) -> tuple[str, ...]:
        """The answer in common words; empty if none can be shown."""

    def resembles(
        self, puzzle: Puzzle, spelling: Spelling, route: Route, words: Collection[str]
    ) -> bool:
        """Whether words of the puzzle's length, said in public, have the shape of an answer.

        Wrong answers must count like right ones, or the bot's reaction would test a guess.
        """

    def move(self, puzzle: Puzzle, lexicon: Lexicon, route: Route, move: str) -> Turn:
        """Apply one of the board's buttons."""
        return Turn(route)

    def spends(self, puzzle: Puzzle, lexicon: Lexicon) -> Sequence[str]:
        """The words that a daily uses up, each once. Later ones find them in `Order.recent`."""
        return self.solve(puzzle, lexicon, frozenset())

    def repeats(self, puzzle: Puzzle, lexicon: Lexicon, neighbours: Sequence[Neighbour]) -> bool:
        """Whether it and one of them have so much in common that either gives the other away."""
        return any(each.puzzle.key == puzzle.key for each in neighbours)

    def draw(self, lexicon: Lexicon, order: Order, par: int, rng: Random) -> Iterator[Puzzle]:
        """Fair puzzles of this par and any effort, at random. It gives up soon if there are few."""
        return iter(())

    def effort(self, puzzle: Puzzle, lexicon: Lexicon) -> int:
        """By a model of a solver, in steps so coarse that many puzzles share one."""
        return 0

    def first_rating(self, grade: Grade) -> float:
        """A guess, which results correct. A typical player is 1500."""
        return 1000.0 + 100 * grade.par

    def related(self) -> Mapping[str, tuple[str, str]]:
        """Starts and goals that belong together, by `Puzzle.key`. They are kept for dailies."""
        return {}

    def pick(self, lexicon: Lexicon, order: Order, words: Sequence[str], rng: Random) -> Picked:
        """The puzzle with these ends, or this answer. A `Refusal` says why there is none.

        The words are spelt as the dictionary would, and `lexicon` has the first one's length.
        """
        raise Refusal("A {game} can't be chosen by hand.", game=self.noun)

    def themed(
        self, lexicon: Lexicon, order: Order, word: str, theme: Set[str], rng: Random
    ) -> Picked | None:
        """A fair puzzle that features this word of the theme, as near the order as may be.

        Its answer has none of `order.reserved`, and it repeats none of `order.neighbours`.
        """
        return None

    def count_answers(self, puzzle: Puzzle, lexicon: Lexicon) -> int:
        """How many ways there are to reach par, in any accepted words."""
        return len(self.solve(puzzle, lexicon, frozenset()))

    def reaches_par(
        self, puzzle: Puzzle, lexicon: Lexicon, blocked: Set[str], common: bool
    ) -> bool:
        """Whether par can be made without the blocked words, in `common` ones if that is set."""
        return bool(self.solve(puzzle, lexicon, blocked))

    def hints(
        self, puzzle: Puzzle, lexicon: Lexicon, route: Route, blocked: Set[str]
    ) -> list[Hint]:
        """Every hint that holds here. The first two help with the next move, the vaguer first."""
        return []

    def review(self, puzzle: Puzzle, lexicon: Lexicon, route: Route, blocked: Set[str]) -> Review:
        return Review()

    def sweep(self, puzzle: Puzzle, lexicon: Lexicon) -> Collection[str]:
        """The common words to find after par, nearest first. Each is a finish of its own."""
        return ()

    def played(self, before: Route, after: Route, *, typed: bool) -> Sequence[str]:
        """The accepted words that a turn played. Any that the finish leaves out is a slip."""
        return [word for word in after if word not in before]

    def steps(self, puzzle: Puzzle, lexicon: Lexicon, route: Route) -> Sequence[Step]:
        """For the share card of a puzzle with a goal: one for each word after the start."""
        at_par = self.status(puzzle, lexicon, route).moves == puzzle.par
        return [Step.CLOSER if at_par else Step.SIDEWAYS] * (len(route) - 1)

    def clues(
        self, puzzle: Puzzle, lexicon: Lexicon, played: Sequence[str], blocked: Set[str]
    ) -> list[Phrase]:
        """What the words played so far have taught. They are free, and stay on the board."""
        return []

    def is_answer(
        self, puzzle: Puzzle, lexicon: Lexicon, route: Route, text: str, is_a_command: bool
    ) -> bool:
        """Whether chat that names no game is so surely an answer that it should be played."""
        return False

    def shows_in_name(
        self, puzzle: Puzzle, spelling: Spelling, buried: Set[str], apart: Set[str]
    ) -> bool:
        """`resembles`, for the words `buried` anywhere in a name. Some of them stand `apart`."""
        return self.resembles(puzzle, spelling, (puzzle.start,), buried)

    def waypoints(self, puzzle: Puzzle, lexicon: Lexicon) -> Set[str]:
        """Words on the way to its goal, which help with another puzzle must not pass through."""
        return frozenset()

    def check_alphabet(self, alphabet: str) -> None:
        """Raise a `Refusal` if the game can never be played in it."""
        return


def check_length(game: Game, length: int | None) -> None:
    if length is not None and length not in game.lengths:
        raise Refusal(
            "A {game} has {least} to {most} letters.",
            game=game.noun,
            least=game.lengths[0],
            most=game.lengths[-1],
        )


def lengths_to_try(
    game: Game, difficulty: Difficulty, length: int | None, rng: Random
) -> list[int]:
    """The chosen length or the band's, and then the others, nearest first."""
    usual = game.bands[difficulty].lengths
    wanted = [length] if length else rng.sample(usual, len(usual))
    return wanted + sorted(set(game.lengths) - set(wanted), key=lambda n: (abs(n - wanted[0]), -n))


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
