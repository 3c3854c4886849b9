"""The command that makes puzzles, as a server would have them day after day."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import chain, cycle
from random import Random
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.dictionary import Accents, Capitalised, Dictionary, DictionaryFile, LanguageOption
from bot.cli.output import Json, NoWrap, counted, no_answer, print_json
from bot.core.days.schedule import WEEK
from bot.errors import OperatorError
from bot.puzzles import month
from bot.puzzles.dailies import Attempt, first_choices, related_choices
from bot.puzzles.game import Difficulty, Game, Options, Order, Puzzle, check_length, lengths_to_try
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.month import Daily
from bot.puzzles.recent import WINDOW, Recent, Use
from bot.puzzles.shift.dial import NO_WRAP

# typer reads the choices from a Literal, which a type checker needs written out.
if TYPE_CHECKING:
    GameName = str
else:
    GameName = Literal[*GAMES]


def generate(
    game: Annotated[GameName, typer.Argument()],
    count: Annotated[int, typer.Option(min=1, help="This many dailies in a row.")] = 1,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same puzzles.")] = None,
    difficulty: Annotated[
        Literal["easy", "normal", "hard", "weekly"] | None, typer.Option(show_default="normal")
    ] = None,
    length: int | None = None,
    related: Annotated[bool, typer.Option("--related", help="Only related ends.")] = False,
    file: DictionaryFile = None,
    language: LanguageOption = None,
    no_wrap: NoWrap = False,
    as_json: Json = False,
    accents: Accents = None,
    capitalised: Capitalised = "skip",
) -> None:
    """Print fair puzzles, none of them twice."""
    rules, rng = GAMES[game], Random(seed)
    check_length(rules, length)
    if related and not rules.related():
        raise OperatorError(f"--related is not for {game}, which joins no pairs of words.")
    dictionary = Dictionary(file, language, accents, capitalised)
    if related and dictionary.spelling.language not in ("en", None):
        raise OperatorError("--related is only for English, the one language with related pairs.")
    rules.check_alphabet(dictionary.spelling.alphabet)
    week = WEEK if difficulty == "weekly" else (difficulty or "normal",)
    attempts = partial(_related, any_difficulty=not difficulty) if related else _daily
    options = (NO_WRAP,) if no_wrap else ()
    run = in_a_row(rules, dictionary.lexicon, week, length, options, rng, attempts)
    for made in range(count):
        if not (found := next(run, None)):
            noun = "related pair" if related else "fair puzzle"
            raise no_answer(f"The dictionary ran out after {counted(made, noun)}.")
        puzzle, level = found
        _print(rules, puzzle, dictionary.lexicon(len(puzzle.start)), level, as_json)


def _print(game: Game, puzzle: Puzzle, lexicon: Lexicon, level: Difficulty, as_json: bool) -> None:
    solution, sweep = game.solve(puzzle, lexicon, frozenset()), list(game.sweep(puzzle, lexicon))
    if as_json:
        end, swept = {"end": puzzle.goal} if puzzle.goal else {}, {"sweep": sweep} if sweep else {}
        print_json(
            start=puzzle.start, **end, par=puzzle.par, solution=solution, **swept, difficulty=level
        )
    else:
        name = " → ".join(filter(None, (puzzle.start, puzzle.goal)))
        after = f" (sweep: {' '.join(sweep)})" if sweep else ""
        print(f"{name} (par {puzzle.par}): {' '.join(solution)}{after}")


def _daily(
    game: Game, order: Order, length: int | None, number: int, rng: Random
) -> Iterator[Attempt]:
    sizes = [length] if length else lengths_to_try(game, order.difficulty, None, rng)
    return chain(first_choices(game, order, length, number, rng), ((n, order) for n in sizes))


def _related(
    game: Game, order: Order, length: int | None, _number: int, rng: Random, *, any_difficulty: bool
) -> Iterator[Attempt]:
    """Those that a server would pass over come last, so that every pair can be listed."""
    others = game.bands if any_difficulty else ()
    for ideal in (True, False):
        for difficulty in dict.fromkeys((order.difficulty, *others)):
            wanted = replace(order, difficulty=difficulty, ideal=ideal)
            yield from related_choices(game, wanted, length, rng)


def in_a_row(
    game: Game,
    lexicon: Callable[[int], Lexicon],
    week: Sequence[Difficulty],
    length: int | None,
    options: Options,
    rng: Random,
    attempts: Callable[[Game, Order, int | None, int, Random], Iterator[Attempt]] = _daily,
) -> Iterator[tuple[Puzzle, Difficulty]]:
    """From a Monday, until the dictionary has no more."""
    used: set[str] = set()
    uses = {level: deque[Use](maxlen=WINDOW) for level in week}
    dailies = deque[Daily](maxlen=month.DAYS)
    for number, level in enumerate(cycle(week), 1):
        day = date.fromordinal(number).isoformat()
        recent, neighbours = Recent.of(uses[level]), month.around(dailies, game.name, day)
        order = Order(level, options, used, recent=recent, neighbours=neighbours)
        tries = attempts(game, order, length, number, rng)
        found = (game.generate(lexicon(size), each, rng) for size, each in tries)
        if not (puzzle := next(filter(None, found), None)):
            return
        spent = game.spends(puzzle, lexicon(len(puzzle.start)))
        used.add(puzzle.key)
        uses[level].append(Use(puzzle.start, puzzle.goal, spent))
        dailies.append(Daily(day, puzzle, spent))
        yield puzzle, level
