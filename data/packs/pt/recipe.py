"""Where the Portuguese words come from. README.md explains the recipe."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.words.wordlist import WORD_LENGTHS
from data.packs.build import Nominees, curated
from data.packs.hunspell import Affixes
from data.sources import read_lines, zipf_scale

NODE_MODULES = Path(__file__).parents[3] / "build/node_modules"
BRAZIL, PORTUGAL = "dictionary-pt", "dictionary-pt-pt"

# Brazil's flags. The others add prefixes, suffixes or pronouns.
BRAZIL_INFLECTIONS = set("ABCDEFGabcdefghituw")
FORBIDDEN = "ý"
# Portugal's flags: plurals, feminines and conjugations.
PORTUGAL_INFLECTIONS = set("paefkbgXYZK")

HEADWORD_ZIPF = 3.0
FORM_ZIPF = 2.5
END_ZIPF = 3.3
LONGEST_END = 6
# Every form is accepted up to this length. Beyond it, unused ones would treble the pack.
LONGEST_UNUSED = 6

_CONTENT_WORD = re.compile("CAT=(nc|adj|a_nc|v)\\b")
_INFLECTED = re.compile("N=p|CAT=(adj|a_nc).*G=f")
_FOREIGN_OR_SHORTENED = re.compile("ORIG=|ABR=|SEM=sigla|CAT=pref")

Paradigms = dict[str, set[str]]
"""Headwords, each with all its forms."""


def _lines(package: str, name: str) -> list[str]:
    return read_lines(NODE_MODULES / package / name, package, "npm install --prefix build")


def _affixes(package: str) -> Affixes:
    # Most rules join a pronoun with a hyphen, which no word here may have.
    lines = _lines(package, "index.aff")
    return Affixes(line for line in lines if "-" not in "".join(line.split()[3:4]))


def _entries(package: str) -> Iterator[tuple[str, set[str], str]]:
    """Each lower-case stem that is short enough to give a word, its flags and its grammar."""
    for line in _lines(package, "index.dic")[1:]:
        entry, _, grammar = line.partition("\t")
        stem, _, flags = entry.strip().partition("/")
        if stem.isalpha() and stem.islower() and len(stem) <= max(WORD_LENGTHS) + 2:
            yield stem, set(flags), grammar


def _forms(affixes: Affixes, stem: str, flags: Iterable[str]) -> set[str]:
    forms = {stem, *(form for form, _ in affixes.forms(stem, flags))}
    return {form for form in forms if len(form) in WORD_LENGTHS}


def _brazil() -> tuple[Paradigms, set[str]]:
    """Brazil's headwords with their inflections, and the words derived from them."""
    affixes = _affixes(BRAZIL)
    paradigms: Paradigms = defaultdict(set)
    derived, forbidden = set(), set()
    for stem, flags, _ in _entries(BRAZIL):
        if FORBIDDEN in flags:
            forbidden.add(stem)
            continue
        paradigms[stem] |= _forms(affixes, stem, flags & BRAZIL_INFLECTIONS)
        derived |= _forms(affixes, stem, flags - BRAZIL_INFLECTIONS)
    return {stem: forms - forbidden for stem, forms in paradigms.items()}, derived - forbidden


def _portugal() -> tuple[set[str], set[str], set[str]]:
    """Portugal's words, its native headwords, and those of them that could end a ladder."""
    affixes = _affixes(PORTUGAL)
    words, headwords, uninflected = set(), set(), set()
    for stem, flags, grammar in _entries(PORTUGAL):
        if "ABR=" in grammar or "SEM=sigla" in grammar:
            continue
        words |= _forms(affixes, stem, flags)
        for form, _ in affixes.forms(stem, flags & PORTUGAL_INFLECTIONS):
            words |= _forms(affixes, form, flags & set("RSI"))
        # An irregular form names its headword between dollar signs.
        if "$" in grammar or _FOREIGN_OR_SHORTENED.search(grammar):
            continue
        headwords.add(stem)
        if _CONTENT_WORD.search(grammar) and not _INFLECTED.search(grammar):
            uninflected.add(stem)
    return words, headwords, uninflected


def gather() -> Nominees:
    zipf = zipf_scale("pt")
    paradigms, derived = _brazil()
    portugal, headwords, uninflected = _portugal()
    brazil = derived.union(*paradigms.values())

    # Portugal's dictionary is the choosier, so a headword in both is an everyday one.
    unfamiliar = {w for name in ("rare-headwords", "coarse", "offensive") for w in curated("pt", name)}
    familiar = {word for word in headwords & brazil if zipf(word) >= HEADWORD_ZIPF} - unfamiliar
    familiar |= curated("pt", "common-extra")
    forms = {form for word in familiar for form in paradigms.get(word, ())}
    common = familiar | {form for form in forms if zipf(form) >= FORM_ZIPF}

    accepted = portugal | forms | {w for w in brazil if len(w) <= LONGEST_UNUSED or zipf(w)}
    ends = {w for w in familiar & uninflected if len(w) <= LONGEST_END and zipf(w) >= END_ZIPF}
    return Nominees(accepted, common, ends)
