"""Reading the two hunspell dictionaries: Brazil's VERO, and Portugal's Natura with its grammar."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from bot.words.wordlist import WORD_LENGTHS
from data.packs.hunspell import Affixes
from data.sources import read_lines

NODE_MODULES = Path(__file__).parents[3] / "build/node_modules"
BRAZIL, PORTUGAL = "dictionary-pt", "dictionary-pt-pt"

# Brazil's flags. The others add prefixes, suffixes or pronouns.
BRAZIL_INFLECTIONS = set("ABCDEFGabcdefghituw")
FORBIDDEN = "ý"
# Portugal's flags. The others add suffixes or pronouns.
PORTUGAL_INFLECTIONS = set("paefkbgXYZK")
PORTUGAL_PREFIXES = set("AFIRST")

_CONTENT_WORD = re.compile(r"CAT=(nc|adj|a_nc|v)\b")
_INFLECTED = re.compile("N=p|CAT=(adj|a_nc).*G=f")
_SHORTENED = re.compile("ABR=|SEM=sigla|CAT=pref")
# An irregular form names its headword: foi [$ser$CAT=v...$P=3,N=s,T=pp].
_HEADWORD = re.compile(r"\$(\w+)\$")
_TAG = re.compile(r"(\w+)=(\w+)")

Paradigms = dict[str, set[str]]
"""Headwords, each with all its forms."""


class Kind(Enum):
    """How readily a form comes to a Brazilian's mind."""

    PLAIN = auto()
    """An infinitive, or any form of a word that is no verb."""
    PARTICIPLE = auto()
    SPOKEN = auto()
    """The gerund, and the present, preterite and imperfect in the persons that Brazil uses."""
    REMOTE = auto()
    """Tu and vós, subjunctives, imperatives, the other tenses, and pronouns that lean on a verb."""


VERB_KINDS = (Kind.PARTICIPLE, Kind.SPOKEN, Kind.REMOTE)


def kind_of(grammar: str) -> Kind:
    """Natura's tags: P is the person, T the tense and C a pronoun's case."""
    tags = dict(_TAG.findall(grammar))
    tense = tags.get("T", "inf")
    if tags.get("P") == "2" and "T" in tags:
        return Kind.REMOTE
    if tense == "inf":
        return Kind.REMOTE if tags.get("C") in ("a", "d") else Kind.PLAIN
    if tense == "ppa":
        return Kind.PARTICIPLE
    return Kind.SPOKEN if tense in ("g", "p", "pp", "pi") else Kind.REMOTE


@dataclass
class Natura:
    forms: dict[Kind, Paradigms] = field(default_factory=lambda: {kind: {} for kind in Kind})
    foreign: set[str] = field(default_factory=set)
    uninflected: set[str] = field(default_factory=set)
    """Nouns, adjectives and infinitives, as a dictionary lists them."""

    def add(self, kind: Kind, headword: str, forms: Iterable[str]) -> None:
        self.forms[kind].setdefault(headword, set()).update(forms)

    def paradigms(self) -> Paradigms:
        merged: Paradigms = defaultdict(set)
        for paradigms in self.forms.values():
            for headword, forms in paradigms.items():
                merged[headword] |= forms
        return dict(merged)


def _lines(package: str, name: str) -> list[str]:
    return read_lines(NODE_MODULES / package / name, package, "npm install --prefix build")


def _rules(package: str) -> list[str]:
    # Most rules join a pronoun with a hyphen, which no word here may have.
    lines = _lines(package, "index.aff")
    return [line for line in lines if "-" not in "".join(line.split()[3:4])]


def names() -> set[str]:
    """What either dictionary capitalises, in lower case."""
    lines = _lines(BRAZIL, "index.dic") + _lines(PORTUGAL, "index.dic")
    return {re.split(r"[/\s]", line)[0].lower() for line in lines if line[:1].isupper()}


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


def _clipped(stem: str, forms: set[str]) -> set[str]:
    """A verb's forms that only stand before a pronoun: amá-lo, amamo-nos."""
    if not stem.endswith("r"):
        return set()
    # Tomo and durmo, which are whole, are shorter than their infinitives.
    plurals = (form for form in forms if form.endswith("mo") and len(form) >= len(stem))
    return {f"{stem[:-2]}á", *plurals}


def read_brazil() -> tuple[Paradigms, set[str]]:
    """Brazil's headwords with their inflections, and the words derived from them."""
    affixes = Affixes(_rules(BRAZIL))
    paradigms: Paradigms = defaultdict(set)
    derived, forbidden = set(), set()
    for stem, flags, _ in _entries(BRAZIL):
        if FORBIDDEN in flags:
            forbidden.add(stem)
            continue
        forms = _forms(affixes, stem, flags & BRAZIL_INFLECTIONS)
        paradigms[stem] |= forms - _clipped(stem, forms)
        forms = _forms(affixes, stem, flags - BRAZIL_INFLECTIONS)
        derived |= forms - _clipped(stem, forms)
    return {stem: forms - forbidden for stem, forms in paradigms.items()}, derived - forbidden


def read_portugal() -> Natura:
    rules, natura = _rules(PORTUGAL), Natura()
    affixes = Affixes(rules)
    by_kind = {kind: Affixes(rule for rule in rules if kind_of(rule) is kind) for kind in Kind}
    for stem, flags, grammar in _entries(PORTUGAL):
        if _SHORTENED.search(grammar):
            continue
        irregular = _HEADWORD.search(grammar)
        headword = irregular[1] if irregular else stem
        own_kind, inflections = kind_of(grammar), flags & PORTUGAL_INFLECTIONS
        made = [(kind, _forms(by_kind[kind], stem, inflections) - {stem}) for kind in VERB_KINDS]
        # A plural or a feminine is of its stem's kind.
        made.append((own_kind, _forms(by_kind[Kind.PLAIN], stem, inflections)))
        for kind, forms in made:
            natura.add(kind, headword, forms)
            for prefix in flags & PORTUGAL_PREFIXES:
                for prefixed, _ in affixes.forms(headword, prefix):
                    longer = (new for old in forms for new, _ in affixes.forms(old, prefix))
                    natura.add(kind, prefixed, longer)
        suffixed = _forms(affixes, stem, flags - PORTUGAL_INFLECTIONS - PORTUGAL_PREFIXES)
        for word in suffixed - _forms(affixes, stem, inflections):
            natura.add(Kind.REMOTE if irregular else Kind.PLAIN, word, {word})
        if "ORIG=" in grammar:
            natura.foreign.add(headword)
        if not irregular and _CONTENT_WORD.search(grammar) and not _INFLECTED.search(grammar):
            natura.uninflected.add(headword)
    return natura
