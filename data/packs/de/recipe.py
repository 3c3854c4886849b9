"""German: nouns from Wiktionary, verbs and adjectives from Morphy, and the rest from wordfreq."""

from collections.abc import Callable, Set
from pathlib import Path

from data import sources
from data.packs.build import Nominees, curated
from data.packs.de import paradigms
from data.packs.de.paradigms import LOWER, Paradigm, Paradigms
from data.packs.de.twins import is_twin, reformed

COMMON_ZIPF = 3.0
# The headword vouches for an inflection, so it may be rarer.
FORM_ZIPF = 2.3
# An adjective this frequent vouches for its endings. A rarer one, such as fahl, does not.
ADJECTIVE_ZIPF = 3.4
LOAN_ZIPF = 1.8
# An English word that is only quoted is far rarer in German than at home.
LOAN_GAP = 0.6
# Longer words have too few neighbours for a ladder.
LONGEST_END = 6

# WordNet's numbers for animals, foods and plants.
_LOAN_TOPICS = ("05", "13", "20")
_SPELL_CHECKER = Path("/usr/share/dict/ngerman")


def _loans(used: Set[str], names: Set[str], zipf: Callable[[str], float]) -> set[str]:
    """Foods, animals and plants that German calls what English does, and about as often."""
    english, everyday = sources.zipf_scale("en"), sources.scowl(["english", "american"], 60)
    senses = map(str.split, sources.wordnet("data.noun"))
    nouns = {sense[4] for sense in senses if len(sense) > 4 and sense[1] in _LOAN_TOPICS}
    return {
        word.capitalize()
        for word in (used & nouns & everyday) - names
        if len(word) > 4 and zipf(word) >= max(LOAN_ZIPF, english(word) - LOAN_GAP)
    }


def _inflections(headwords: Set[str], *kinds: Paradigms) -> set[str]:
    return {
        form.lower()
        for kind in kinds
        for lemma in headwords & kind.keys()
        for form in kind[lemma].forms - {lemma}
    }


def gather() -> Nominees:
    zipf, used = sources.zipf_scale("de"), set(sources.module("wordfreq").iter_wordlist("de"))
    checked = set(sources.read_lines(_SPELL_CHECKER, "wngerman"))
    # wordfreq's words are case-folded, so ß is ss.
    attested = {word for word in checked if LOWER.fullmatch(word) and word.casefold() in used}
    nouns, names = paradigms.nouns()
    nouns = paradigms.more_nouns({word for word in checked if word.lower() not in names}) | nouns
    # Speech has more verbs than the spell checker does.
    standard = {word.lower() for word in checked}
    spoken = {word for word in used if not is_twin(word, standard)} - (names - standard)
    verbs = paradigms.verbs(attested, spoken | attested, curated("de", "verbs"))
    adjectives = paradigms.adjectives(attested, checked, curated("de", "adjectives"))
    for lemma, each in adjectives.items():
        if zipf(lemma) >= ADJECTIVE_ZIPF:
            each.add(form for form in each.secondary if not form.endswith("em"))
    inflected = {form for kind in (verbs, adjectives) for p in kind.values() for form in p.forms}
    particles = {word: Paradigm({word}, {word}) for word in attested - inflected}

    # Turning a headword down turns its inflections down too.
    refused = {word.lower() for word in curated("de", "not-words") | curated("de", "offensive")}
    kinds = [
        {lemma: each for lemma, each in kind.items() if lemma.lower() not in refused}
        for kind in (nouns, verbs, adjectives, particles)
    ]
    forms = {reformed(f, checked) for kind in kinds for each in kind.values() for f in each.forms}
    known = {form.lower() for form in forms}
    loans = _loans(used - known - refused, names, zipf) | curated("de", "loans")
    forms |= loans | {f"{loan}s" for loan in loans if not loan.endswith(("s", "x", "z", "er"))}
    accepted = {form for form in forms if not is_twin(form.lower(), standard)}

    # What the spell checker lacks owes its frequency to a name or to English.
    # It leaves out a noun that it has in lower case too: Ziel, for the command ziel.
    checked |= {word.capitalize() for word in checked if word.islower()}
    unfamiliar = curated("de", "not-common") | curated("de", "coarse")
    headwords = {lemma for kind in kinds for lemma in kind.keys() & checked}
    headwords = {lemma for lemma in headwords if zipf(lemma) >= COMMON_ZIPF}
    headwords |= curated("de", "common-extra")
    headwords = {lemma for lemma in headwords if lemma.lower() not in unfamiliar}
    common = set(headwords)
    for each in (kind[lemma] for kind in kinds for lemma in headwords & kind.keys()):
        common.update(form for form in each.plain & checked if zipf(form) >= FORM_ZIPF)
        common.update(form for form in each.secondary & checked if zipf(form) >= COMMON_ZIPF)

    # A noun may look like a verb's form: Haus, Liebe.
    of_nouns, of_others = _inflections(headwords, nouns), _inflections(headwords, verbs, adjectives)
    ends = {
        lemma
        for lemma in headwords - of_others - particles.keys()
        if len(lemma) <= LONGEST_END and lemma.lower() not in of_nouns
    }
    # Haus is shown as the noun, though it is also a form of hausen.
    shadowed = {lemma.lower() for lemma in nouns.keys() & accepted}.difference(*kinds[1:])
    common = {form.capitalize() if form in shadowed else form for form in common & accepted}
    return Nominees(accepted - shadowed, common, ends)
