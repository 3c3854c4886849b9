"""German: nouns from Wiktionary, which marks names as such, and other words from simplemma."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from importlib import resources

from data.packs.build import Nominees, curated
from data.sources import module, zipf_scale

COMMON_ZIPF = 3.0
# The headword vouches for an inflection, so it may be rarer.
FORM_ZIPF = 2.6
# Longer words have too few neighbours for a ladder.
LONGEST_END = 6

_LOWER = re.compile("[a-zäöüß]{2,12}")
_CAPITALISED = re.compile("[A-ZÄÖÜ][a-zäöüß]{1,11}")
# Any other label marks a name, a place, an abbreviation or a phrase.
_NOUN_LABELS = {"Substantiv", "adjektivische Deklination", "Zahlklassifikator"}
# ß outlived the spelling reform only after a long vowel: ließ, but not muß.
_LONG_VOWEL = "(ie|ei|äu|(gr|bl|st)[oö]|(f|gr|b)[uü]|sü|sp[aä]|stra|mä)"
_REFORMED = re.compile(
    f"({_LONG_VOWEL}|au(?=ße[nr]|ß$)|(^|s|m|fr|g|b|uf)[aä]|fä|(fl|kl|^s|sch)[oö]|ru|m[uü](?=ß[ei]))ß"
)
_SWISS = re.compile(f"({_LONG_VOWEL}|au(?=sse[nr]|ss$))ss")
_ADJECTIVE_ENDINGS = ("e", "em", "en", "er", "es")

Paradigms = dict[str, set[str]]
"""Headwords, each with all its forms."""


def nouns() -> Paradigms:
    paradigms: Paradigms = defaultdict(set)
    with (resources.files("german_nouns") / "nouns.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            lemma = row["lemma"]
            if _CAPITALISED.fullmatch(lemma) and _NOUN_LABELS.issuperset(row["pos"].split(",")):
                paradigms[lemma].update(filter(_CAPITALISED.fullmatch, [lemma, *row.values()]))
                paradigms[lemma].discard(row["pos"])
    return dict(paradigms)


def other_words() -> Paradigms:
    """simplemma's lower-case words. Its capitalised ones are too often names."""
    dictionaries = module("simplemma.strategies.dictionaries")
    lemmas = dictionaries.DefaultDictionaryFactory().get_dictionary("de")
    paradigms: Paradigms = defaultdict(set)
    for form, lemma in lemmas.items():
        if _LOWER.fullmatch(form) and _LOWER.fullmatch(lemma):
            paradigms[lemma] |= {form, lemma}
    return {lemma: {*forms, *_regular_forms(lemma, forms)} for lemma, forms in paradigms.items()}


def _is_old_spelling(form: str, known: set[str]) -> bool:
    return "ß" in form and form.replace("ß", "ss") in known and not _REFORMED.search(form.lower())


def _is_swiss_spelling(form: str, known: set[str]) -> bool:
    return bool(_SWISS.search(form.lower())) and form.replace("ss", "ß") in known


def _regular_forms(lemma: str, forms: set[str]) -> Iterator[str]:
    """What simplemma often leaves out: radel and radele, or one ending of an adjective."""
    if lemma.endswith(("eln", "ern")) and f"{lemma[:-1]}t" in forms:
        yield from (lemma[:-1], f"{lemma[:-1]}e")
    if {f"{lemma}er", f"{lemma}es"} <= forms or f"{lemma}em" in forms:
        yield from (lemma + ending for ending in _ADJECTIVE_ENDINGS)


def _bare_stems(paradigms: Paradigms) -> set[str]:
    """Clipped verbs (bell, mark), whose frequency is mostly that of a name or an English word."""
    return {
        stem
        for lemma, forms in paradigms.items()
        if lemma.endswith("n") and (stem := lemma[:-1].removesuffix("e")) in forms
    } - paradigms.keys()


def _inflections(headwords: set[str], named: Paradigms, others: Paradigms) -> set[str]:
    """Headwords that read as another's inflection. A noun may look like a verb's: Haus, Liebe."""

    def forms(paradigms: Paradigms) -> set[str]:
        familiar = headwords & paradigms.keys()
        return {form.lower() for lemma in familiar for form in paradigms[lemma] - {lemma}}

    of_nouns, of_others = forms(named), forms(others)
    return {lemma for lemma in headwords if lemma.lower() in of_nouns or lemma in of_others}


def gather() -> Nominees:
    zipf = zipf_scale("de")
    named, others = nouns(), other_words()
    # Turning a headword down turns its inflections down too.
    refused = curated("de", "not-words") | curated("de", "offensive")
    unfamiliar = curated("de", "not-common") | curated("de", "coarse")
    paradigms = {k: v for k, v in (named | others).items() if k.lower() not in refused}
    known = set[str]().union(*paradigms.values())
    accepted = {form for form in known if not _is_old_spelling(form, known)}

    headwords = {lemma for lemma in paradigms if zipf(lemma) >= COMMON_ZIPF}
    headwords |= curated("de", "common-extra") & paradigms.keys()
    headwords = {lemma for lemma in headwords if lemma.lower() not in unfamiliar}
    forms = {form for lemma in headwords for form in paradigms[lemma] if zipf(form) >= FORM_ZIPF}
    common = (headwords | (forms - _bare_stems(others))) & accepted
    common = {form for form in common if not _is_swiss_spelling(form, known)}

    ends = {
        lemma
        for lemma in headwords - _inflections(headwords, named, others)
        if len(lemma) <= LONGEST_END
    }

    # Haus is shown as the noun, though it is also a form of hausen.
    shadowed = {lemma.lower() for lemma in named.keys() & accepted} - others.keys()
    return Nominees(accepted - shadowed, common - shadowed, ends)
