"""Where the Spanish words come from. README.md explains the recipe."""

import json
from collections import defaultdict
from math import inf
from pathlib import Path

from bot.words.wordlist import WORD_LENGTHS
from data.packs.build import Nominees, curated, playable
from data.packs.es.loanwords import loanwords
from data.packs.es.verbs import has_pronoun, tense_and_person
from data.packs.hunspell import Affixes
from data.sources import read_lines, zipf_scale

NODE_MODULES = Path(__file__).parents[3] / "build/node_modules"
DEBIAN = Path("/usr/share/dict/spanish")

# The flags of dictionary-es. Its other flags join pronouns to verbs: DÁMELO.
PREFIXES = "abcdefghijklmnopqrstuvw"
DERIVATIONS = "ABCFHJKLMNOPQTU"
CONJUGATIONS = "REIX"
REGULAR_VERB = "RED"
FEMININE = "G"
PARTICIPLE = "D"
PLURAL = "S"
INFLECTIONS = CONJUGATIONS + PARTICIPLE + FEMININE + PLURAL

HEADWORD_ZIPF = 2.8
FORM_ZIPF = 2.3
PARTICIPLE_ZIPF = 2.7
EVERYDAY_VERB_ZIPF = 3.2
# The tenses and persons that come to mind, each with the use that a form of it needs.
EVERYDAY_FORMS = {
    "present 3s": 2.8,
    "present 3p": 2.8,
    "present 1s": 2.9,
    "present 2s": 3.0,
    "present 1p": 3.3,
    "preterite 3s": 3.0,
    "preterite 3p": 3.3,
    "imperfect": 3.3,
    "gerund": 3.0,
}
END_ZIPF = 3.2
NO_PLURAL = ("s", "x", "z", "sh", "ch")
LONGEST_END = 7
PLURAL_ENDS = range(5, LONGEST_END + 1)
LONGEST_ABBREVIATION = 5


def _npm(package: str, name: str) -> list[str]:
    return read_lines(NODE_MODULES / package / name, package, "npm install --prefix build")


def _headwords(affixes: Affixes) -> dict[str, set[str]]:
    """Hunspell's lower-case stems and the words derived from them, each with its flags."""
    headwords: dict[str, set[str]] = defaultdict(set)
    for line in _npm("dictionary-es", "index.dic")[1:]:
        stem, _, flags = line.strip().partition("/")
        # A longer stem has no form short enough to play.
        if not stem.islower() or len(stem) > max(WORD_LENGTHS) + 2:
            continue
        own = set(flags) - set(PREFIXES + DERIVATIONS)
        headwords[stem] |= own
        for word, _ in affixes.forms(stem, set(flags) & set(PREFIXES)):
            headwords[word] |= own
        for word, next_flags in affixes.forms(stem, set(flags) & set(DERIVATIONS)):
            headwords[word] |= set(next_flags)
    return headwords


def _inflected(affixes: Affixes, word: str, flags: set[str]) -> set[str]:
    forms = {word}
    for form, next_flags in affixes.forms(word, flags):
        forms |= {form, *(further for further, _ in affixes.forms(form, next_flags))}
    return {form for form in forms if len(form) in WORD_LENGTHS}


def _accented(affixes: Affixes, game_words: set[str], headwords: set[str]) -> set[str]:
    """The game list has no accents. Restore those that regular inflection explains."""
    guesses: set[str] = set()
    for word in headwords:
        flags = REGULAR_VERB if word.endswith(("ar", "er", "ir")) else PLURAL
        guesses |= _inflected(affixes, word, set(flags))
    spelt = playable("es", guesses)
    return {form for word in game_words for form in spelt.get(word, {word})}


def _borrowed(known: set[str]) -> set[str]:
    """Loanwords and their plurals, less the spellings that would rival a known word's."""
    loans = (loanwords() - known - curated("es", "not-words")) | curated("es", "loanwords")
    forms = loans | {f"{word}s" for word in loans if not word.endswith(NO_PLURAL)}
    return {
        form for word, spelt in playable("es", forms).items() if word not in known for form in spelt
    }


def _ready_forms(affixes: Affixes, word: str, flags: set[str]) -> set[str]:
    """A familiar headword, with those of its forms that come readily to mind."""
    zipf = zipf_scale("es")

    def forms(kinds: str) -> set[str]:
        return _inflected(affixes, word, flags & set(kinds))

    ready = {form for form in forms(FEMININE + PLURAL) if zipf(form) >= FORM_ZIPF}
    ready |= {form for form in forms(PARTICIPLE) if zipf(form) >= PARTICIPLE_ZIPF}
    if zipf(word) >= EVERYDAY_VERB_ZIPF:
        for form in forms(CONJUGATIONS):
            if zipf(form) >= EVERYDAY_FORMS.get(tense_and_person(word, form), inf):
                ready.add(form)
    return ready


def _ends(affixes: Affixes, familiar: dict[str, set[str]]) -> set[str]:
    zipf = zipf_scale("es")
    feminines_and_participles = {
        form
        for word, flags in familiar.items()
        for form, _ in affixes.forms(word, flags & {FEMININE, PARTICIPLE})
    }
    # Only verbs, nouns and adjectives inflect, which leaves out most function words.
    singulars = {
        word
        for word, flags in familiar.items()
        if flags & set(INFLECTIONS) and len(word) <= LONGEST_END and zipf(word) >= END_ZIPF
    } - feminines_and_participles
    # Singulars alone give too few hard ladders to last five years.
    chosen = set(playable("es", singulars | curated("es", "ends-extra")))
    chosen -= playable("es", curated("es", "not-ends") | curated("es", "not-common")).keys()
    return singulars | {
        plural
        for word, entries in playable("es", familiar).items()
        if word in chosen
        for entry in entries
        if not familiar[entry] & set(CONJUGATIONS)
        for plural, _ in affixes.forms(entry, familiar[entry] & {PLURAL})
        if len(plural) in PLURAL_ENDS and zipf(plural) >= HEADWORD_ZIPF
    }


def gather() -> Nominees:
    zipf = zipf_scale("es")
    affixes = Affixes(_npm("dictionary-es", "index.aff"))
    debian = {word for word in read_lines(DEBIAN, "wspanish") if word.islower()}
    game_list = json.loads("".join(_npm("an-array-of-spanish-words", "index.json")))
    game_words = {word for word in game_list if len(word) in WORD_LENGTHS}

    # Hunspell also lists abbreviations, so another source must vouch for a short, bare stem.
    vouched = game_words | playable("es", debian | curated("es", "accepted-extra")).keys()
    headwords = _headwords(affixes)
    for word, entries in playable("es", list(headwords)).items():
        if word not in vouched and len(word) <= LONGEST_ABBREVIATION:
            for entry in entries:
                if not headwords[entry]:
                    del headwords[entry]

    accepted = set(debian)
    for word, flags in headwords.items():
        accepted |= _inflected(affixes, word, flags)
    unspelt = game_words - playable("es", accepted).keys()
    accepted |= _accented(affixes, unspelt, debian - headwords.keys())
    accepted |= _borrowed(set(playable("es", accepted)))

    set_aside = ("rare-headwords", "coarse", "offensive")
    unfamiliar = {word for name in set_aside for word in curated("es", name)}
    unfamiliar |= {word for word, flags in headwords.items() if not flags and has_pronoun(word)}
    familiar = {w: headwords[w] for w in headwords.keys() - unfamiliar if zipf(w) >= HEADWORD_ZIPF}
    common = {form for w, flags in familiar.items() for form in _ready_forms(affixes, w, flags)}
    # A word that is unfit to show is no fitter in the plural: FLETE, FLETES.
    unfit = playable("es", curated("es", "not-common")).keys()
    plurals = {
        plural
        for word in common | familiar.keys()
        if playable("es", [word]).keys() & unfit
        for plural, _ in affixes.forms(word, {PLURAL})
    }
    return Nominees(accepted, common - plurals, _ends(affixes, familiar))
