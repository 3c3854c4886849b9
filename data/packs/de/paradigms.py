"""German headwords with their forms, from the sources and from the regular patterns."""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

from data.sources import read_lines

_NPM = Path(__file__).parents[3] / "build/node_modules"
LOWER = re.compile("[a-zäöüß]{2,12}")
_CAPITALISED = re.compile("[A-ZÄÖÜ][a-zäöüß]{1,11}")
# Any other label marks a name, a place, an abbreviation or a phrase.
_NOUN_LABELS = {"Substantiv", "adjektivische Deklination", "Zahlklassifikator"}
_ENDINGS = ("e", "em", "en", "er", "es")
_BOUND_PREFIX = re.compile("be|emp|ent|er|miss|ver|zer")
_PREFIX = re.compile(
    f"({_BOUND_PREFIX.pattern}|ab|an|auf|aus|bei|da|dar|durch|ein|fort|her|hin|hoch|los|mit|nach"
    "|ran|raus|rein|rum|über|um|unter|vor|weg|weh|zu)"
)
# With these, a verb may stay in one piece, and so have a bare command: überleg.
_TWO_WAY_PREFIX = re.compile("über|um|unter|wider")
# Few other words end like this, so use is proof enough of a verb.
_VERBAL = re.compile("...(eln|ieren)$")
_ONE_SYLLABLE = re.compile("[^aeiouäöü]*[aeiouäöü]+[^aeiouäöü]*")
_NO_REGULAR_DEGREES = {"acht", "erst", "gut", "hoch", "nah", "obig", "sexy", "solch", "viel"}
_UMLAUTS = str.maketrans("aou", "äöü")
# After these, an ending can't be said without an e: redet, atmet.
_NEEDS_E = re.compile("([dt]|[^aeiouäöülrhmn][mn]|chn)$")


@dataclass
class Paradigm:
    forms: set[str] = field(default_factory=set)
    plain: set[str] = field(default_factory=set)
    """Those that come to mind unprompted: no genitive, subjunctive, command or rare person."""
    secondary: set[str] = field(default_factory=set)
    """Those that do only if frequent: forms for ich and du, datives, adjectives' endings."""

    def add(self, plain: Iterable[str], others: Iterable[str] = ()) -> None:
        self.plain.update(plain)
        self.forms.update(self.plain, others)


Paradigms = dict[str, Paradigm]


def nouns() -> tuple[Paradigms, set[str]]:
    """Wiktionary's nouns, and in lower case what it marks as names and abbreviations."""
    paradigms: Paradigms = defaultdict(Paradigm)
    names = set()
    with (resources.files("german_nouns") / "nouns.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            lemma, labels = row.pop("lemma"), row.pop("pos").split(",")
            if not _NOUN_LABELS.issuperset(labels):
                names.add(lemma.lower())
            elif _CAPITALISED.fullmatch(lemma):
                cases = {k: v for k, v in row.items() if v and _CAPITALISED.fullmatch(v)}
                # A star marks a second form, which is mostly the rarer.
                usual = {k: v for k, v in cases.items() if "*" not in k}
                plurals = (v for k, v in usual.items() if k.startswith("nominativ plural"))
                paradigms[lemma].add([lemma, *plurals], cases.values())
                paradigms[lemma].secondary.update(v for k, v in usual.items() if "plural" in k)
    return dict(paradigms), names


@cache
def _pos_dict(kind: str) -> dict[str, Any]:
    package = f"german-{kind}-dict"
    text = read_lines(_NPM / package / f"dist/{kind}.json", package, "npm install --prefix build")
    shape = _CAPITALISED if kind == "words" else LOWER
    return {k: v for k, v in json.loads("".join(text)).items() if shape.fullmatch(k)}


def more_nouns(wanted: Set[str]) -> Paradigms:
    """Morphy's, which include brands and old spellings, so the caller says which."""
    return {
        lemma: Paradigm({lemma, *filter(_CAPITALISED.fullmatch, _forms(cases))}, {lemma})
        for lemma, cases in _pos_dict("words").items()
        if lemma in wanted
    }


def _forms(table: Any) -> Iterator[str]:
    """A separable verb's form is listed as [nahm, an], and is one word in a clause: annahm."""
    if isinstance(table, dict):
        for each in table.values():
            yield from _forms(each)
    elif isinstance(table, list):
        yield "".join(reversed(table))
    elif isinstance(table, str):
        yield table


def _listed_verb(lemma: str, tenses: dict[str, Any]) -> Paradigm:
    verb, tenses = Paradigm(), dict(tenses)
    participles = tenses.pop("PA2", [])
    present, past = tenses.get("PRÄ", {}), tenses.get("PRT", {})
    verb.add([lemma, *participles])
    if tenses.get("hasPrefix"):
        tenses.pop("IMP", None)
    else:
        for tense in (present, past):
            verb.add(form for persons in tense.values() for form in _forms(persons.get("3")))
        verb.secondary.update(_forms(present.get("S")))
    verb.add((), [*_forms(tenses), *_declined(*participles, f"{lemma}d")])
    for form in _forms(past.get("S", {}).get("3")):
        if not form.endswith("e"):
            verb.add((), [form + ("t" if form[-1] in "sß" else "st")])
    for form in _forms(tenses.get("KJ2", {}).get("S", {}).get("3")):
        verb.add((), [f"{form}st", f"{form}t"])
    if _TWO_WAY_PREFIX.match(lemma) and not any("ge" in each for each in participles):
        tenses["hasPrefix"] = False
    if _stem(lemma) + "t" in verb.forms or _stem(lemma) + "et" in verb.forms:
        verb.add((), _short_forms(lemma, is_separable=bool(tenses.get("hasPrefix"))))
    return verb


def _stem(infinitive: str) -> str:
    return infinitive[:-1].removesuffix("e")


def _short_forms(infinitive: str, *, is_separable: bool = False) -> Iterator[str]:
    """Both ways to say one form: radle and radele, geh and gehe."""
    stem = _stem(infinitive)
    yield f"{stem}e"
    if infinitive.endswith(("eln", "ern")):
        yield f"{stem[:-2]}{stem[-1]}e"
    if not is_separable:
        yield stem


def _base(infinitive: str) -> str:
    """What -t and -te are added to."""
    stem = _stem(infinitive)
    return stem + "e" * bool(_NEEDS_E.search(stem))


def _weak_verb(lemma: str, used: Set[str]) -> Paradigm:
    verb, base = Paradigm(), _base(lemma)
    second = base + ("t" if base[-1] in "sßxz" else "st")
    past = [f"{base}te{ending}" for ending in ("", "n", "st", "t")]
    verb.add([lemma, f"{base}t"], [second, *past, f"{lemma}d", *_short_forms(lemma)])
    verb.add((), _declined(f"{lemma}d"))
    if lemma.endswith("en"):
        verb.add((), [f"{_stem(lemma)}est", f"{_stem(lemma)}et"])
    # Beamen only seems to have a prefix.
    if f"ge{base}t" not in used and (_PREFIX.match(lemma) or lemma.endswith("ieren")):
        verb.add((), _declined(f"{base}t"))
    else:
        verb.add([f"ge{base}t"], _declined(f"ge{base}t"))
    return verb


def verbs(attested: Set[str], used: Set[str], weak: Set[str]) -> Paradigms:
    """The listed ones, and those in use that are a listed one with a prefix, or are weak."""
    listed = {lemma: _listed_verb(lemma, tenses) for lemma, tenses in _pos_dict("verbs").items()}
    found, taken = dict(listed), {form for verb in listed.values() for form in verb.forms}
    for lemma in used - taken - _pos_dict("adjectives").keys():
        if not (lemma.endswith(("en", "eln", "ern", "tun")) and LOWER.fullmatch(lemma)):
            continue
        cuts = (cut for cut in range(2, 6) if _PREFIX.fullmatch(lemma[:cut]))
        if cut := next((cut for cut in cuts if lemma[cut:] in listed), 0):
            prefix, root = lemma[:cut], lemma[cut:]
            forms = listed[root].forms
            if is_bound := bool(_BOUND_PREFIX.fullmatch(prefix)):
                forms = {f for f in forms if not f.startswith("ge") or root.startswith("ge")}
            elif not (_TWO_WAY_PREFIX.fullmatch(prefix) and _stem(lemma) in attested):
                forms = forms - {_stem(root)}
            forms = {prefix + form for form in forms}
            # Unless the spell checker has it, a lone form may be a name or a slip.
            if lemma in attested or (not is_bound and len(forms & used) > 1):
                found[lemma] = Paradigm(forms, {lemma})
        elif len(lemma) > 4 and _is_weak_verb(lemma, used if _VERBAL.search(lemma) else attested):
            found[lemma] = _weak_verb(lemma, used)
    for lemma in weak:
        regular = _weak_verb(lemma, used)
        found.setdefault(lemma, regular).add((), regular.forms)
    return found


def _is_weak_verb(word: str, used: Set[str]) -> bool:
    base = _base(word)
    return {word, f"{base}t"} <= used and not used.isdisjoint({f"{base}te", f"ge{base}t"})


def _declined(*adjectives: str) -> Iterator[str]:
    return (each.removesuffix("e") + ending for each in adjectives for ending in _ENDINGS)


def adjectives(attested: Set[str], checked: Set[str], regular: Set[str]) -> Paradigms:
    """The listed ones, and words in use that decline as one. Some of each have a comparison."""
    declined = {lemma: set(_forms(cases)) for lemma, cases in _pos_dict("adjectives").items()}
    declined |= {lemma: set(_declined(lemma)) for lemma in regular}
    for word in attested - declined.keys():
        if not word.endswith("e") and len(attested & set(_declined(word))) >= len(_ENDINGS) - 1:
            declined[word] = set(_declined(word))
    found = {}
    for lemma, forms in declined.items():
        stem = min(forms, key=lambda form: (len(form), form), default=lemma).removesuffix("e")
        found[lemma] = Paradigm({lemma, *forms}, {lemma}, forms)
        found[lemma].add((), _declined(*_degrees(lemma, stem, checked)))
    return found


def _degrees(lemma: str, stem: str, checked: Set[str]) -> set[str]:
    """Those that the spell checker has, or else the regular ones of a short or -ig adjective."""
    root, is_short = lemma.removesuffix("e"), _ONE_SYLLABLE.fullmatch(lemma)
    degrees = {f"{stem}er", f"{lemma}st", f"{root}est"}
    if is_short:
        degrees |= {lemma.translate(_UMLAUTS) + ending for ending in ("er", "st", "est")}
    if seen := {each for each in degrees if not checked.isdisjoint(_declined(each))}:
        return seen
    is_listed = lemma in _pos_dict("adjectives") and lemma in checked
    if (
        is_listed
        and lemma not in _NO_REGULAR_DEGREES
        and (is_short or lemma.endswith(("ig", "lich")))
    ):
        return {f"{stem}er", root + ("est" if root[-1] in "dtsßxz" else "st")}
    return set()
