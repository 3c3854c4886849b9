"""The command that makes puzzles, as a server would have them day after day."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from random import Random
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.dictionary import Accents, Capitalised, Dictionary, DictionaryFile, LanguageOption
from bot.cli.output import Json, NoWrap, counted, no_answer, print_json
from bot.errors import OperatorError
from bot.puzzles.dailies import Attempt, first_choices, related_choices
from bot.puzzles.game import Difficulty, Game, Order, check_length, lengths_to_try
from bot.puzzles.games import GAMES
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
    difficulty: Annotated[Difficulty | None, typer.Option(show_default="normal")] = None,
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
    used: set[str] = set()
    uses: deque[Use] = deque(maxlen=WINDOW)
    for made in range(count):
        options = (NO_WRAP,) if no_wrap else ()
        order = Order(difficulty or "normal", options, used, recent=Recent.of(uses))
        if related:
            attempts = _related(rules, order, length, rng, any_difficulty=not difficulty)
        else:
            attempts = _daily(rules, order, length, made + 1, rng)
        found = (rules.generate(dictionary.lexicon(size), each, rng) for size, each in attempts)
        if not (puzzle := next(filter(None, found), None)):
            noun = "related pair" if related else "fair puzzle"
            raise no_answer(f"The dictionary ran out after {counted(made, noun)}.")
        lexicon = dictionary.lexicon(len(puzzle.start))
        used.add(puzzle.key)
        uses.append(Use(puzzle.start, puzzle.goal, rules.spends(puzzle, lexicon)))
        solution = rules.solve(puzzle, lexicon, frozenset())
        if as_json:
            end = {"end": puzzle.goal} if puzzle.goal else {}
            print_json(start=puzzle.start, **end, par=puzzle.par, solution=solution)
        else:
            name = " → ".join(filter(None, (puzzle.start, puzzle.goal)))
            print(f"{name} (par {puzzle.par}): {' '.join(solution)}")


def _daily(
    game: Game, order: Order, length: int | None, number: int, rng: Random
) -> Iterator[Attempt]:
    sizes = [length] if length else lengths_to_try(game, order.difficulty, None, rng)
    return chain(first_choices(game, order, length, number, rng), ((n, order) for n in sizes))


def _related(
    game: Game, order: Order, length: int | None, rng: Random, *, any_difficulty: bool
) -> Iterator[Attempt]:
    """Those that a server would pass over come last, so that every pair can be listed."""
    others = game.bands if any_difficulty else ()
    for ideal in (True, False):
        for difficulty in dict.fromkeys((order.difficulty, *others)):
            wanted = replace(order, difficulty=difficulty, ideal=ideal)
            yield from related_choices(game, wanted, length, rng)
