"""Where the French words come from. README.md explains the recipe."""

from math import inf

from data.packs.build import Nominees, curated
from data.packs.fr.grammalecte import Entry, Tags, entries
from data.sources import zipf_scale

HEADWORD_ZIPF = 3.0
# A verb's uses are spread over many forms, so its infinitive may be rarer.
INFINITIVE_ZIPF = 2.7
# A plural or a feminine.
FORM_ZIPF = 2.6
# How much each form of a verb must be used to come to mind. One that isn't here never does:
# the subjunctive, the past historic and a bare imperative.
VERB_FORM_ZIPF = {
    frozenset({"ppas", "mas", "sg"}): 2.6,
    frozenset({"ppas", "inv"}): 2.6,
    frozenset({"ppas", "sg"}): 2.9,
    frozenset({"ppas"}): 3.3,
    frozenset({"ipre", "3sg"}): 2.7,
    frozenset({"ipre", "1sg"}): 3.5,
    frozenset({"ipre", "3pl"}): 3.7,
    frozenset({"ipre", "3pl!"}): 3.7,
    frozenset({"ppre"}): 4.0,
    frozenset({"ipre"}): 4.2,
    frozenset({"iimp"}): 4.5,
    frozenset({"ifut"}): 4.5,
    frozenset({"cond"}): 4.5,
}
END_ZIPF = 3.2
# Longer words have too few neighbours for a ladder.
LONGEST_END = 7

# Mistakes, affixes, Roman numerals and names.
NOT_WORDS = {"err", "pfx", "sfx", "nbro", "npr", "prn", "patr", "loc.patr"}
TENSES = {"ppas", "ppre", "ipre", "iimp", "ipsi", "ifut", "cond", "spre", "simp", "impe"}


def _is_verb(entry: Entry) -> bool:
    return any(tag.startswith(("v0", "v1", "v2", "v3")) for tag in entry.tags)


def _stands_alone(entry: Entry) -> bool:
    """PRIORI and INSTAR are met only in a phrase."""
    return not all(tag.startswith("loc.") for tag in entry.tags)


def _zipf_needed(form: str, tags: Tags) -> float:
    if not tags & TENSES:
        return FORM_ZIPF
    # Without its accent, MENÉS reads as "tu mènes".
    if form.endswith("és"):
        return inf
    return min((zipf for kind, zipf in VERB_FORM_ZIPF.items() if kind <= tags), default=inf)


def _can_end(entry: Entry) -> bool:
    """A noun, an adjective or an infinitive. "mg" marks a function word."""
    has_meaning = _is_verb(entry) or bool(entry.tags & {"nom", "adj"})
    return has_meaning and not entry.tags & {"mg", "pl"} and len(entry.headword) <= LONGEST_END


def gather() -> Nominees:
    zipf = zipf_scale("fr")
    words = [entry for entry in entries() if not entry.tags & NOT_WORDS]
    accepted = {form for entry in words for form, _ in entry.forms}
    loans = curated("fr", "loanwords")
    accepted |= loans | {f"{word}s" for word in loans if word[-1] not in "sxz"}

    rude = curated("fr", "coarse") | curated("fr", "offensive")
    flagged = {form for entry in words if entry.headword in rude for form, _ in entry.forms}
    unfamiliar = rude | curated("fr", "rare-headwords")
    everyday = curated("fr", "common-extra")

    def is_familiar(entry: Entry) -> bool:
        needed = INFINITIVE_ZIPF if _is_verb(entry) else HEADWORD_ZIPF
        is_known = entry.headword in everyday or zipf(entry.headword) >= needed
        return is_known and entry.headword not in unfamiliar and _stands_alone(entry)

    familiar = list(filter(is_familiar, words))
    inflections = [
        (form, needed)
        for entry in familiar
        for form, tags in entry.forms
        if form != entry.headword and len(form) <= 8 and (needed := _zipf_needed(form, tags)) < inf
    ]
    common = {entry.headword for entry in familiar}
    common |= {form for form, needed in inflections if zipf(form) >= needed}

    # A headword that is also an inflection (PORTE, FAIT) ends only if `ends-extra` says so.
    ends = {entry.headword for entry in familiar if _can_end(entry)} - dict(inflections).keys()
    return Nominees(accepted, common, {word for word in ends if zipf(word) >= END_ZIPF}, flagged)
