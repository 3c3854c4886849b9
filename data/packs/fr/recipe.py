"""Where the French words come from. README.md explains the recipe."""

from data.packs.build import Nominees, curated
from data.packs.fr.grammalecte import Entry, Tags, entries
from data.sources import zipf_scale

HEADWORD_ZIPF = 3.0
# A verb's uses are spread over many forms, so its infinitive may be rarer.
INFINITIVE_ZIPF = 2.7
FORM_ZIPF = 2.2
END_ZIPF = 3.2
# Longer words have too few neighbours for a ladder.
LONGEST_END = 7

# Mistakes, affixes, Roman numerals and names.
NOT_WORDS = {"err", "pfx", "sfx", "nbro", "npr", "prn", "patr", "loc.patr"}
# The past historic and the imperfect subjunctive: AIMAI, AIMÂT.
LITERARY = {"ipsi", "simp"}
SPOKEN = {"infi", "ppre", "ppas", "ipre", "iimp", "ifut", "cond", "spre", "impe"}


def _is_verb(entry: Entry) -> bool:
    return any(tag.startswith(("v0", "v1", "v2", "v3")) for tag in entry.tags)


def _stands_alone(entry: Entry) -> bool:
    """PRIORI and INSTAR are met only in a phrase."""
    return not all(tag.startswith("loc.") for tag in entry.tags)


def _is_spoken(tags: Tags) -> bool:
    return bool(tags & SPOKEN) or not tags & LITERARY


def _can_end(entry: Entry) -> bool:
    """A noun, an adjective or an infinitive. "mg" marks a function word."""
    has_meaning = _is_verb(entry) or bool(entry.tags & {"nom", "adj"})
    return has_meaning and not entry.tags & {"mg", "pl"} and len(entry.headword) <= LONGEST_END


def gather() -> Nominees:
    zipf = zipf_scale("fr")
    words = [entry for entry in entries() if not entry.tags & NOT_WORDS]
    accepted = {form for entry in words for form, _ in entry.forms}

    rude = curated("fr", "coarse") | curated("fr", "offensive")
    flagged = {form for entry in words if entry.headword in rude for form, _ in entry.forms}
    unfamiliar = rude | curated("fr", "rare-headwords")
    familiar = [
        entry
        for entry in words
        if entry.headword not in unfamiliar
        and _stands_alone(entry)
        and zipf(entry.headword) >= (INFINITIVE_ZIPF if _is_verb(entry) else HEADWORD_ZIPF)
    ]
    inflections = {
        form
        for entry in familiar
        for form, tags in entry.forms
        if form != entry.headword and len(form) <= 8 and _is_spoken(tags)
    }
    headwords = {entry.headword for entry in familiar}
    common = headwords | {form for form in inflections if zipf(form) >= FORM_ZIPF}

    # A headword that is also an inflection (PORTE, FAIT) ends only if `ends-extra` says so.
    ends = {entry.headword for entry in familiar if _can_end(entry)} - inflections
    return Nominees(accepted, common, {word for word in ends if zipf(word) >= END_ZIPF}, flagged)
