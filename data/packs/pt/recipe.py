"""Where the Portuguese words come from. README.md explains the recipe."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from data.packs.build import Nominees, curated
from data.packs.pt.dictionaries import Kind, Natura, names, read_brazil, read_portugal
from data.sources import read_lines, zipf_scale

HUNSPELL = Path("/usr/share/hunspell")

HEADWORD_ZIPF = 3.0
FORM_ZIPF = 2.5
EVERYDAY_VERB_ZIPF = 3.6
SPOKEN_ZIPF = 2.8
END_ZIPF = 3.3
LONGEST_END = 7
LONGEST_SIFTED = 5
IN_USE_ZIPF = 2.0
LOAN_ZIPF = 1.7
# English that is merely quoted is far rarer in Portuguese than at home.
LOAN_GAP = 1.0

_OPEN_VOWEL = re.compile("[éó](?=[mn][aeiou])|é(?=s?$)")


def _in_use(words: Iterable[str]) -> set[str]:
    """Those that are seen in print, and not just as English, Spanish or a foreign name."""
    zipf, english, spanish = map(zipf_scale, ("pt", "en", "es"))
    return {w for w in words if zipf(w) >= IN_USE_ZIPF and zipf(w) > max(english(w), spanish(w))}


def _stems(path: Path, package: str) -> set[str]:
    return {line.partition("/")[0] for line in read_lines(path, package)}


def _loanwords() -> set[str]:
    """Words that English and French share, and that Portuguese uses nearly as often."""
    zipf, english, french = map(zipf_scale, ("pt", "en", "fr"))
    in_english = _stems(HUNSPELL / "en_US.dic", "hunspell-en-us")
    in_french = _stems(HUNSPELL / "fr_FR.dic", "hunspell-fr-comprehensive")
    named = names() | {stem.lower() for stem in in_english | in_french if stem.istitle()}
    # Shorter ones are mostly initials.
    shared = (word for word in (in_english & in_french) - named if word.islower() and len(word) > 3)
    return {
        word
        for word in shared
        if zipf(word) >= max(LOAN_ZIPF, english(word) - LOAN_GAP, french(word) - LOAN_GAP)
    }


def _ready_forms(natura: Natura, headword: str, *, everyday: bool) -> Iterator[tuple[str, float]]:
    """The forms that may come readily to mind, each with the Zipf that it needs."""
    needs = {Kind.PLAIN: FORM_ZIPF, Kind.PARTICIPLE: FORM_ZIPF}
    if everyday:
        needs[Kind.SPOKEN] = SPOKEN_ZIPF
    for kind, least in needs.items():
        for form in natura.forms[kind].get(headword, ()):
            yield form, least


def gather() -> Nominees:
    zipf = zipf_scale("pt")
    brazilian, derived = read_brazil()
    natura = read_portugal()
    portuguese = natura.paradigms()
    brazil = derived.union(*brazilian.values())

    def as_in_brazil(word: str) -> str:
        """Brazil writes gênio and bebê for génio and bebé."""
        closed = _OPEN_VOWEL.sub(lambda vowel: {"é": "ê", "ó": "ô"}[vowel[0]], word)
        return closed if closed != word and closed in brazil and zipf(closed) > zipf(word) else word

    # Portugal's dictionary is the choosier, so a word in both is an everyday one.
    extra = curated("pt", "common-extra")
    frequent = {word for word in portuguese if zipf(as_in_brazil(word)) >= HEADWORD_ZIPF}
    labelled = (curated("pt", name) for name in ("not-common", "coarse", "offensive"))
    familiar = frequent.difference(natura.foreign, *labelled)
    verbs = curated("pt", "verbs") | {word for word in familiar if zipf(word) >= EVERYDAY_VERB_ZIPF}
    ready = [
        each
        for word in familiar | extra
        for each in _ready_forms(natura, word, everyday=word in verbs)
    ]
    # Brazil's dictionary has no grammar, so a word that only it has brings just its plural.
    ready += [(f"{word}s", FORM_ZIPF) for word in extra if not word.endswith("r")]
    common = {form for word, least in ready if zipf(form := as_in_brazil(word)) >= least} & brazil

    ends = {
        word
        for word in map(as_in_brazil, familiar & natura.uninflected)
        if len(word) <= LONGEST_END and zipf(word) >= END_ZIPF
    }

    # Brazil's dictionary has thousands of short words that nobody knows. As short cuts, they would
    # leave hardly a long ladder that common words solve at par.
    short = {word for word in brazil if len(word) <= LONGEST_SIFTED}
    stems = {stem for stem, forms in brazilian.items() if not forms.isdisjoint(short)}
    vouched = portuguese.keys() | extra | curated("pt", "accepted-extra") | _in_use(stems)
    known = (brazilian[stem] for stem in stems & vouched)
    respelt = {as_in_brazil(form) for word in frequent | extra for form in portuguese.get(word, ())}
    respelt |= {f"{word}s" for word in respelt | extra}
    accepted = (brazil - short).union(respelt & brazil, *known, *portuguese.values())
    loans = _loanwords() - accepted
    accepted |= loans | {f"{word}s" for word in loans if not word.endswith(("s", "x", "z", "h"))}
    return Nominees(accepted, common, ends)
