"""The dictionary that a command works on: the bundled one, or `-d FILE`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.errors import OperatorError
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.typed import quoted
from bot.words.bundled import DEFAULT_LANGUAGE, LANGUAGES, bundled_lengths, spelling_of
from bot.words.files import MAX_BYTES
from bot.words.respelling import respellings
from bot.words.wordlist import WORD_LENGTHS, OneLength

if TYPE_CHECKING:
    from bot.words.importing import Reading, ReadOptions

DictionaryFile = Annotated[
    Path | None,
    typer.Option("-d", "--dictionary", help="A word list, in place of the bundled one."),
]
LanguageOption = Annotated[
    str | None,
    typer.Option(
        "--language", help=f"The bundled dictionary ({', '.join(LANGUAGES)}), or a list's language."
    ),
]
Accents = Annotated[
    Literal["keep", "fold"] | None,
    typer.Option(help="Whether é differs from e. By default, es, fr and pt fold."),
]
Capitalised = Annotated[
    Literal["skip", "keep"], typer.Option(help="Skip capitalised entries as names, or keep them.")
]


def folds(accents: str | None) -> bool | None:
    return accents == "fold" if accents else None


def read_bytes(path: Path) -> bytes:
    """Reads one byte past the limit at most, so that a huge file is refused at once."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise OperatorError(f"Can't read {path}: {error.strerror}.") from None
    if len(raw) > MAX_BYTES:
        raise OperatorError(f"{path} is over the limit of {MAX_BYTES // 2**20} MiB.")
    return raw


def read_file(path: Path, options: "ReadOptions") -> "Reading":
    from bot.words.importing import is_workbook, read_list

    raw = read_bytes(path)
    if not is_workbook(raw):
        return read_list(raw, options)
    import asyncio

    from bot.workers.workers import read_in_process

    return asyncio.run(read_in_process(read_list, raw, options))


def bundled_code(language: str | None) -> str:
    code = (language or DEFAULT_LANGUAGE).lower()
    if code not in LANGUAGES:
        raise OperatorError(
            f"No dictionary is bundled for “{language}”. "
            f"Choose from {', '.join(LANGUAGES)}, or give a word list."
        )
    return code


class Dictionary:
    def __init__(
        self,
        file: Path | None,
        language: str | None,
        accents: str | None,
        capitalised: str,
        *,
        common_only: bool = False,
    ) -> None:
        self._of_length: Callable[[int], OneLength]
        self.lengths: Iterable[int]
        if file:
            from bot.words.importing import ReadOptions

            options = ReadOptions(language, folds(accents), capitalised == "keep", for_server=False)
            words = read_file(file, options).words
            self.spelling, self.lengths = words.spelling, set(map(len, words.accepted))
            self._of_length = words.of_length
        else:
            code = bundled_code(language)
            self.spelling, self.lengths = spelling_of(code), WORD_LENGTHS
            self._of_length = lambda length: next(bundled_lengths(code, [length]))
        self._common_only = common_only
        self._lexicons: dict[int, Lexicon] = {}

    def lexicon(self, length: int) -> Lexicon:
        if length not in self._lexicons:
            words = self._of_length(length)
            words = replace(words, accepted=words.common) if self._common_only else words
            self._lexicons[length] = Lexicon(words)
        return self._lexicons[length]

    def check_word(self, word: str) -> None:
        if not self.lexicon(len(word)).accepts(word):
            name = "the common words" if self._common_only else "the dictionary"
            hint = self.did_you_mean(word)
            raise OperatorError(f"{quoted(word, self.spelling)} isn't in {name}.{hint}")

    def did_you_mean(self, word: str) -> str:
        """A sentence to follow a refusal, or nothing."""
        words = respellings(word, self.spelling)
        meant = next((each for each in words if self.lexicon(len(each)).accepts(each)), None)
        return f" Did you mean {self.spelling.capitals(meant)}?" if meant else ""
