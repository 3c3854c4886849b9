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
# Portugal's flags. The others add suffixes or pronouns.
PORTUGAL_INFLECTIONS = set("paefkbgXYZK")
PORTUGAL_PREFIXES = set("AFIRST")

HEADWORD_ZIPF = 3.0
FORM_ZIPF = 2.5
END_ZIPF = 3.3
LONGEST_END = 7
LONGEST_SIFTED = 5
IN_USE_ZIPF = 2.0

_CONTENT_WORD = re.compile("CAT=(nc|adj|a_nc|v)\\b")
_INFLECTED = re.compile("N=p|CAT=(adj|a_nc).*G=f")
_SHORTENED = re.compile("ABR=|SEM=sigla|CAT=pref")
# An irregular form names its headword: foi [$ser$CAT=v...].
_HEADWORD = re.compile(r"\$(\w+)\$")
_OPEN_VOWEL = re.compile("[éó](?=[mn][aeiou])|é(?=s?$)")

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


def _clipped(stem: str, forms: set[str]) -> set[str]:
    """A verb's forms that only stand before a pronoun: amá-lo, amamo-nos."""
    if not stem.endswith("r"):
        return set()
    # Tomo and durmo, which are whole, are shorter than their infinitives.
    plurals = (form for form in forms if form.endswith("mo") and len(form) >= len(stem))
    return {f"{stem[:-2]}á", *plurals}


def _brazil() -> tuple[Paradigms, set[str]]:
    """Brazil's headwords with their inflections, and the words derived from them."""
    affixes = _affixes(BRAZIL)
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


def _portugal_headwords(affixes: Affixes) -> Iterator[tuple[str, set[str], str]]:
    """Each headword, some of its forms and its grammar. One that is derived has no grammar."""
    for stem, flags, grammar in _entries(PORTUGAL):
        if _SHORTENED.search(grammar):
            continue
        forms = _forms(affixes, stem, flags & PORTUGAL_INFLECTIONS)
        irregular = _HEADWORD.search(grammar)
        headword = irregular[1] if irregular else stem
        yield headword, forms, "" if irregular else grammar
        for prefix in flags & PORTUGAL_PREFIXES:
            for prefixed, _ in affixes.forms(headword, prefix):
                yield prefixed, {new for old in forms for new, _ in affixes.forms(old, prefix)}, ""
        for word in _forms(affixes, stem, flags - PORTUGAL_INFLECTIONS - PORTUGAL_PREFIXES) - forms:
            yield word, {word}, ""


def _portugal() -> tuple[Paradigms, set[str], set[str]]:
    """Portugal's headwords with their forms, the foreign ones, and those fit to end a ladder."""
    paradigms: Paradigms = defaultdict(set)
    foreign, uninflected = set(), set()
    for headword, forms, grammar in _portugal_headwords(_affixes(PORTUGAL)):
        paradigms[headword] |= forms
        if "ORIG=" in grammar:
            foreign.add(headword)
        if _CONTENT_WORD.search(grammar) and not _INFLECTED.search(grammar):
            uninflected.add(headword)
    return dict(paradigms), foreign, uninflected


def _in_use(words: Iterable[str]) -> set[str]:
    """Those that are seen in print, and not just as English, Spanish or a foreign name."""
    zipf, english, spanish = map(zipf_scale, ("pt", "en", "es"))
    return {w for w in words if zipf(w) >= IN_USE_ZIPF and zipf(w) > max(english(w), spanish(w))}


def gather() -> Nominees:
    zipf = zipf_scale("pt")
    brazilian, derived = _brazil()
    portuguese, foreign, uninflected = _portugal()
    brazil = derived.union(*brazilian.values())

    def as_in_brazil(word: str) -> str:
        """Brazil writes gênio and bebê for génio and bebé."""
        closed = _OPEN_VOWEL.sub(lambda vowel: {"é": "ê", "ó": "ô"}[vowel[0]], word)
        return closed if closed != word and closed in brazil and zipf(closed) > zipf(word) else word

    # Portugal's dictionary is the choosier, so a word in both is an everyday one.
    set_aside = foreign.union(*(curated("pt", n) for n in ("not-common", "coarse", "offensive")))
    extra = curated("pt", "common-extra")
    familiar = {w for w in portuguese.keys() - set_aside if zipf(as_in_brazil(w)) >= HEADWORD_ZIPF}
    forms = {as_in_brazil(form) for word in familiar | extra for form in portuguese.get(word, ())}
    forms.update(*(brazilian.get(word, ()) for word in extra - portuguese.keys()))
    common = {form for form in forms & brazil if zipf(form) >= FORM_ZIPF}

    ends = {
        word
        for word in map(as_in_brazil, familiar & uninflected)
        if len(word) <= LONGEST_END and zipf(word) >= END_ZIPF
    }

    # Brazil's dictionary has thousands of short words that nobody knows. As short cuts, they would
    # leave hardly a long ladder that common words solve at par.
    short = {word for word in brazil if len(word) <= LONGEST_SIFTED}
    stems = {stem for stem, forms in brazilian.items() if not forms.isdisjoint(short)}
    vouched = portuguese.keys() | extra | curated("pt", "accepted-extra") | _in_use(stems)
    known = (brazilian[stem] for stem in stems & vouched)
    plurals = short & {f"{word}s" for word in common | extra}
    accepted = (brazil - short).union(common, plurals, *known, *portuguese.values())
    return Nominees(accepted, common, ends)
