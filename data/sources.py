"""Readers for the packages that the English dictionary is built from."""

import importlib
import importlib.metadata
import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType

SCOWL = Path("/usr/share/dict/scowl")
WORDNET = Path("/usr/share/wordnet")
HUNSPELL = Path("/usr/share/hunspell/en_US.dic")
WORD_LIST = Path(__file__).parents[1] / "build/node_modules/word-list/words.txt"

PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")

# WordNet 3.0's usage domains "ethnic slur", "obscenity" and "disparagement".
_USAGE_MARK = re.compile(r";u (06718862|07124340|06717170) n")
_PLAIN = re.compile(r"[a-z]+")


class BuildError(Exception):
    """A problem that whoever runs the build can put right."""


def read_lines(path: Path, package: str, installer: str = "apt-get install") -> list[str]:
    try:
        return path.read_text(encoding="utf-8").splitlines()
    except FileNotFoundError:
        raise BuildError(f"{path} is missing. Run: {installer} {package}") from None


def module(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        package = name.partition(".")[0]
        raise BuildError(f"{package} is missing. Run: pip install {package}") from None


def plain(entries: Iterable[str]) -> set[str]:
    """Fold accents, then drop entries with capitals, digits or punctuation."""
    folded = (
        "".join(c for c in unicodedata.normalize("NFD", entry) if not unicodedata.combining(c))
        for entry in entries
    )
    return {word for word in folded if _PLAIN.fullmatch(word)}


def scowl(categories: Iterable[str], max_level: int) -> set[str]:
    """SCOWL's ordinary words; the higher the level, the rarer the word."""
    levels = [level for level in (10, 20, 35, 40, 50, 55, 60, 70, 80) if level <= max_level]
    return plain(
        entry
        for category in categories
        for level in levels
        for entry in read_lines(SCOWL / f"{category}-words.{level}", "scowl")
    )


def game_words() -> set[str]:
    """The word list of the game Letterpress."""
    return plain(read_lines(WORD_LIST, "word-list", "npm install --prefix build"))


def wordnet(name: str) -> list[str]:
    # Indented lines are the licence header.
    return [line for line in read_lines(WORDNET / name, "wordnet-base") if not line.startswith(" ")]


def synset_words(line: str) -> set[str]:
    fields = line.split()
    entries = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
    # Adjectives can carry a position marker, as in "ablaze(p)".
    return plain(entry.partition("(")[0] for entry in entries)


def headwords(part: str) -> set[str]:
    """WordNet's headwords for one part of speech.

    These come from the data files because the index files lower-case proper names.
    """
    return {word for line in wordnet(f"data.{part}") for word in synset_words(line)}


def irregular_forms(part: str) -> set[str]:
    """Inflections that no suffix rule gives, such as MICE and SANG."""
    rows = (line.split() for line in wordnet(f"{part}.exc"))
    return plain(form for form, *stems in rows if form not in stems)


def flagged() -> set[str]:
    """Words that better-profanity, WordNet or hunspell marks as possibly offensive."""
    try:
        package = importlib.metadata.distribution("better-profanity")
    except importlib.metadata.PackageNotFoundError:
        raise BuildError("better-profanity is missing. Run: pip install better-profanity") from None
    listing = package.locate_file("better_profanity/profanity_wordlist.txt")
    words = plain(Path(str(listing)).read_text(encoding="utf-8").lower().splitlines())
    for part in PARTS_OF_SPEECH:
        for line in wordnet(f"data.{part}"):
            if _USAGE_MARK.search(line):
                words |= synset_words(line)
    # "!" is this dictionary's NOSUGGEST flag.
    entries = (line.partition("/") for line in read_lines(HUNSPELL, "hunspell-en-us"))
    return words | plain(stem for stem, _, flags in entries if "!" in flags)


def zipf_scale(code: str = "en") -> Callable[[str], float]:
    """A function giving log10 of a word's occurrences per billion words of a language."""
    wordfreq = module("wordfreq")
    return lambda word: float(wordfreq.zipf_frequency(word, code))
