"""Read a word list as people have it. One reader serves uploads and the command line."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS, WordList

MAX_BYTES = 10 * 1024 * 1024
MAX_ENTRIES = 1_000_000


@dataclass(frozen=True)
class ReadOptions:
    language: str | None = None
    fold_accents: bool = False
    keep_capitalised: bool = False
    alphabet: str | None = None
    for_server: bool = True


@dataclass(frozen=True)
class Skipped:
    reason: str
    count: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    words: WordList
    skipped: tuple[Skipped, ...]
    common_source: str
    notes: tuple[str, ...]


def read_list(raw: bytes, options: ReadOptions) -> Reading:
    import chardet

    spelling = Spelling(fold_accents=options.fold_accents, language=options.language)
    entries = raw.decode(chardet.detect(raw)["encoding"] or "utf-8").split()
    words = frozenset(
        spelling.normalise(entry)
        for entry in entries
        if entry.isalpha() and (len(entry) in WORD_LENGTHS or not options.for_server)
    )
    if not words:
        raise Refusal("That file has no words. Send a text file with one word a line.")
    return Reading(WordList(words, words, words, spelling=spelling), (), "every word", ())
