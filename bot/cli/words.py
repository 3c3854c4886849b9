"""Commands about words and puzzles. None of them needs Discord or a database."""

from collections.abc import Iterator
from heapq import merge
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.dictionary import (
    Accents,
    Capitalised,
    Dictionary,
    DictionaryFile,
    LanguageOption,
    bundled_code,
    folds,
    read_bytes,
    read_file,
)
from bot.cli.generate import generate
from bot.cli.output import Json, NoWrap, counted, no_answer, print_json
from bot.errors import OperatorError, Refusal
from bot.i18n import ENGLISH, render
from bot.puzzles.game import Route
from bot.puzzles.games import GAMES
from bot.puzzles.ladder import search
from bot.puzzles.shift.dial import check_dial
from bot.puzzles.shift.search import nearest_words
from bot.puzzles.typed import quoted, typed_word, typed_words
from bot.words.bundled import bundled
from bot.words.files import decode

app = typer.Typer()
dictionary_app = typer.Typer(help="Look into a word list.", no_args_is_help=True)
app.add_typer(dictionary_app, name="dictionary")

Common = Annotated[bool, typer.Option("--common", help="Use common words only.")]
ListFile = Annotated[Path | None, typer.Argument(help="The bundled dictionary if left out.")]


def _print_route(start: str, end: str, route: Route | None) -> None:
    print_json(start=start, end=end, moves=len(route) - 1 if route else None, chain=route)


def _check_ends(dictionary: Dictionary, start: str, goal: str) -> None:
    search.check_lengths(start, goal)
    dictionary.check_word(start)
    dictionary.check_word(goal)


@app.command()
def solve(
    start: Annotated[str | None, typer.Argument()] = None,
    end: Annotated[str | None, typer.Argument()] = None,
    file: DictionaryFile = None,
    language: LanguageOption = None,
    max_moves: Annotated[int | None, typer.Option(min=0, help="Look no farther.")] = None,
    common: Common = False,
    every: Annotated[bool, typer.Option("--all", help="Print every shortest chain.")] = False,
    pairs: Annotated[Path | None, typer.Option(help="Solve each START END line.")] = None,
    as_json: Json = False,
    accents: Accents = None,
    capitalised: Capitalised = "skip",
) -> None:
    """Print a shortest ladder from START to END."""
    dictionary = Dictionary(file, language, accents, capitalised, common_only=common)
    if pairs and not start and not every:
        _solve_pairs(dictionary, pairs, max_moves, as_json)
        return
    if pairs or not start or not end:
        raise OperatorError("Give START and END, or else --pairs FILE without --all.")
    start, end = (typed_word(word, dictionary.spelling) for word in (start, end))
    _check_ends(dictionary, start, end)
    lexicon = dictionary.lexicon(len(start))
    routes = search.shortest_routes(lexicon.graph, start, end, max_moves=max_moves)
    if not routes:
        if as_json:
            _print_route(start, end, None)
        limit = "" if max_moves is None else f" in {counted(max_moves, 'move')} or fewer"
        first, last = map(dictionary.spelling.capitals, (start, end))
        raise no_answer(f"No chain leads from {first} to {last}{limit}.")
    for index, route in enumerate(routes if every else [routes.commonest()]):
        if as_json:
            _print_route(start, end, route)
        else:
            print("\n" * bool(index) + "\n".join(route))


def _solve_pairs(dictionary: Dictionary, pairs: Path, max_moves: int | None, as_json: bool) -> None:
    # Read to the end first, so that a bad line leaves no partial output.
    for start, end in list(_read_pairs(dictionary, pairs)):
        lexicon = dictionary.lexicon(len(start))
        routes = search.shortest_routes(lexicon.graph, start, end, max_moves=max_moves)
        route = next(iter(routes)) if routes else None
        if as_json:
            _print_route(start, end, route)
        else:
            print(" ".join(route) if route else f"{start} {end}: no chain")


def _read_pairs(dictionary: Dictionary, pairs: Path) -> Iterator[tuple[str, str]]:
    text, _ = decode(read_bytes(pairs))
    for number, line in enumerate(text.splitlines(), 1):
        words = typed_words(line.partition("#")[0], dictionary.spelling)
        if not words or (number == 1 and words == ["start", "end"]):
            continue
        try:
            if len(words) != 2:
                raise OperatorError(f"Expected START END, but found {counted(len(words), 'word')}.")
            _check_ends(dictionary, *words)
        except (Refusal, OperatorError) as refusal:
            raise OperatorError(f"{pairs}, line {number}: {refusal}") from None
        yield words[0], words[1]


@app.command()
def shift(
    letters: list[str],
    file: DictionaryFile = None,
    language: LanguageOption = None,
    no_wrap: NoWrap = False,
    as_json: Json = False,
    accents: Accents = None,
    capitalised: Capitalised = "skip",
) -> None:
    """Print the words nearest to each lock's LETTERS."""
    dictionary = Dictionary(file, language, accents, capitalised)
    spelling, lengths = dictionary.spelling, GAMES["shift"].lengths
    check_dial(spelling.alphabet)
    starts = [typed_word(start, spelling) for start in letters]
    for start in starts:
        if len(start) not in lengths:
            size = f"{quoted(start, spelling)} has {counted(len(start), 'letter')}"
            raise OperatorError(f"{size}. A lock has {lengths[0]} to {lengths[-1]}.")
        if not set(start) <= set(spelling.alphabet):
            raise OperatorError(
                f"{quoted(start, spelling)} is not all letters of {spelling.alphabet}."
            )
    unanswered = None
    for start in starts:
        nearest = nearest_words(dictionary.lexicon(len(start)), start, not no_wrap)
        moves = min(nearest.values(), default=None)
        if as_json:
            print_json(start=start, moves=moves, words=list(nearest))
        elif moves is not None:
            print(f"{start}: {counted(moves, 'move')} to {', '.join(nearest)}")
        unanswered = start if moves is None else unanswered
    if unanswered:
        raise no_answer(f"The dictionary has no words of {counted(len(unanswered), 'letter')}.")


app.command()(generate)


@dictionary_app.command("words")
def list_words(
    file: ListFile = None,
    language: LanguageOption = None,
    common: Common = False,
    as_json: Json = False,
    accents: Accents = None,
    capitalised: Capitalised = "skip",
) -> None:
    """Print the words as read: lower case, sorted, one a line."""
    dictionary = Dictionary(file, language, accents, capitalised, common_only=common)
    lexicons = map(dictionary.lexicon, dictionary.lengths)
    for word in merge(*(each.accepted for each in lexicons)):
        if as_json:
            print_json(word=word, common=dictionary.lexicon(len(word)).is_common(word))
        else:
            print(word)


@dictionary_app.command()
def inspect(
    file: ListFile = None,
    language: Annotated[str | None, typer.Option(help="Such as de or German.")] = None,
    accents: Accents = None,
    capitalised: Capitalised = "skip",
    alphabet: Annotated[str | None, typer.Option(help="The shift dial, in order.")] = None,
    as_json: Json = False,
) -> None:
    """Print the preview that an upload would get. Exits 1 if the list can make no puzzle."""
    from bot.puzzles.survey import survey
    from bot.puzzles.survey_report import sections
    from bot.words.importing import Reading, ReadOptions

    options = ReadOptions(language, folds(accents), capitalised == "keep", alphabet)
    reading = read_file(file, options) if file else Reading(bundled(bundled_code(language)))
    found = survey(reading)
    if as_json:
        print_json(
            words=len(reading.words.accepted),
            common=len(reading.words.common),
            alphabet=reading.words.spelling.alphabet,
            skipped={each.reason: each.count for each in reading.skipped},
            games=found.games,
            notes=[render(note, ENGLISH) for note in reading.notes],
        )
    else:
        for heading, lines in sections(found):
            print(*(render(text, ENGLISH) for text in (heading, *lines)), sep="\n  ")
    if not found.games:
        raise typer.Exit(1)
