"""Looking words up from the command line."""

import typer

from bot.cli.dictionary import Accents, Capitalised, Dictionary, DictionaryFile, LanguageOption
from bot.cli.output import Json, print_json
from bot.errors import OperatorError
from bot.puzzles.meant import spelling_meant
from bot.puzzles.typed import quoted, typed_options, typed_word

app = typer.Typer()


@app.command()
def define(
    words: list[str],
    file: DictionaryFile = None,
    language: LanguageOption = None,
    as_json: Json = False,
    accents: Accents = None,
    capitalised: Capitalised = "skip",
) -> None:
    """Print whether each of WORDS is accepted, and what it means."""
    from bot.words.meanings import meaning_of

    dictionary = Dictionary(file, language, accents, capitalised)
    spelling, asked = dictionary.spelling, list[str]()
    for text in words:
        if not (entries := [each for each in typed_options(text) if not each.isdecimal()]):
            raise OperatorError(f"There is no word in “{quoted(text, spelling)}”.")
        asked += entries
    for entry in asked:
        word = typed_word(entry, spelling)
        lexicon = dictionary.lexicon(len(word))
        accepted = lexicon.accepts(word)
        meaning = meaning_of(word, spelling) if accepted else None
        definition = meaning.definition if meaning else None
        true = spelling_meant(entry, lexicon.words)
        if as_json:
            differs = {"spelling": true} if true != word else {}
            print_json(word=word, accepted=accepted, definition=definition, **differs)
        elif accepted:
            print(f"{true}: {definition or '(accepted, but no definition is bundled)'}")
        else:
            print(f"{word}: (not accepted){dictionary.did_you_mean(word)}")
