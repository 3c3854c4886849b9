"""Where the Spanish words come from. README.md explains the recipe."""

import json
from collections import defaultdict
from pathlib import Path

from bot.words.wordlist import WORD_LENGTHS
from data.packs.build import Nominees, curated, playable
from data.packs.hunspell import Affixes
from data.sources import read_lines, zipf_scale

NODE_MODULES = Path(__file__).parents[3] / "build/node_modules"
DEBIAN = Path("/usr/share/dict/spanish")

# The flags of dictionary-es. Its other flags join pronouns to verbs: DÁMELO.
PREFIXES = "abcdefghijklmnopqrstuvw"
DERIVATIONS = "ABCFHJKLMNOPQTU"
INFLECTIONS = "REIXDGS"
REGULAR_VERB = "RED"
FEMININE = "G"
PARTICIPLE = "D"

HEADWORD_ZIPF = 2.8
FORM_ZIPF = 2.0
END_ZIPF = 3.2
LONGEST_END = 7
# Only Spain says COMÉIS.
VOSOTROS = ("áis", "éis", "ais", "eis")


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
        flags = REGULAR_VERB if word.endswith(("ar", "er", "ir")) else "S"
        guesses |= _inflected(affixes, word, set(flags))
    spelt = playable("es", guesses)
    return {form for word in game_words for form in spelt.get(word, {word})}


def _ends(affixes: Affixes, familiar: dict[str, set[str]]) -> set[str]:
    zipf = zipf_scale("es")
    feminines_and_participles = {
        form
        for word, flags in familiar.items()
        for form, _ in affixes.forms(word, flags & {FEMININE, PARTICIPLE})
    }
    # Only verbs, nouns and adjectives inflect, which leaves out most function words.
    return {
        word
        for word, flags in familiar.items()
        if flags & set(INFLECTIONS) and len(word) <= LONGEST_END and zipf(word) >= END_ZIPF
    } - feminines_and_participles


def gather() -> Nominees:
    zipf = zipf_scale("es")
    affixes = Affixes(_npm("dictionary-es", "index.aff"))
    debian = {word for word in read_lines(DEBIAN, "wspanish") if word.islower()}
    game_list = json.loads("".join(_npm("an-array-of-spanish-words", "index.json")))
    game_words = {word for word in game_list if len(word) in WORD_LENGTHS}

    # Hunspell also lists abbreviations, so another source must vouch for a short stem.
    vouched = game_words | playable("es", debian | curated("es", "accepted-extra")).keys()
    headwords = _headwords(affixes)
    for word, entries in playable("es", list(headwords)).items():
        if word not in vouched:
            for entry in entries:
                if len(word) <= 5 or not headwords[entry]:
                    del headwords[entry]

    accepted = set(debian)
    for word, flags in headwords.items():
        accepted |= _inflected(affixes, word, flags)
    unspelt = game_words - playable("es", accepted).keys()
    accepted |= _accented(affixes, unspelt, debian - headwords.keys())

    set_aside = ("rare-headwords", "coarse", "offensive")
    unfamiliar = {word for name in set_aside for word in curated("es", name)}
    familiar = {w: headwords[w] for w in headwords.keys() - unfamiliar if zipf(w) >= HEADWORD_ZIPF}
    common = {
        form
        for word, flags in familiar.items()
        for form in _inflected(affixes, word, flags & set(INFLECTIONS))
        if zipf(form) >= FORM_ZIPF and (form == word or not form.endswith(VOSOTROS))
    }
    return Nominees(accepted, common, _ends(affixes, familiar))
