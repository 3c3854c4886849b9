"""Build data/english/definitions.txt from the word lists: `python -m data.definitions`."""

import re
import sys
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from data import sources
from data.build import CURATED, OUTPUT, SUFFIXES, curated
from data.senses import Sense, is_clean, read_senses
from data.sources import BuildError

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "x": "other"}
_LONGEST_COMMON = 140
_ENTRY = re.compile(r"([a-z]+) (\+?)([nvax]) (.{2,110})")
_LINK = re.compile(r"([a-z]+) = ([a-z]+) ([nva])")
# The Zipf frequencies at which each of the bot's bands gives way to the next.
_BAND_EDGES = (2.0, 2.75, 3.5, 4.5)
# What a thing's name is worth in uses, as WordNet's counts are too few to rank PEPPER's senses.
_THING_USES = 3
_Y_SUFFIXES = {"verb": (("ied", "y"),), "adj": (("ier", "y"), ("iest", "y"))}
# A word that is also an inflection (ARMS, ROSE) needs this share of its headword's uses.
_OWN_SHARE = 0.25
# Too short to be played, though their inflections are.
_SHORT_HEADWORDS = {"ax", "be", "do", "go", "ox", "up"}


class Inflection(NamedTuple):
    headword: str
    part: str


def _tier(name: str) -> set[str]:
    return set((OUTPUT / f"{name}.txt").read_text(encoding="utf-8").split())


class Curated(NamedTuple):
    meanings: dict[str, Sense]
    by_part: dict[Inflection, Sense]
    links: dict[str, Inflection]


def read_curated(unfit: Set[str]) -> Curated:
    ours = Curated({}, {}, {})
    for line in (CURATED / "definitions.txt").read_text(encoding="utf-8").splitlines():
        if link := _LINK.fullmatch(line):
            ours.links[link[1]] = Inflection(link[2], _PARTS[link[3]])
        elif (entry := _ENTRY.fullmatch(line)) and is_clean(entry[4], unfit):
            word, only_for_forms, part, gloss = entry.groups()
            sense = ours.by_part[Inflection(word, _PARTS[part])] = Sense(_PARTS[part], gloss)
            if not only_for_forms and ours.meanings.setdefault(word, sense) != sense:
                raise BuildError(f"definitions.txt defines a word twice: {line}")
        elif line and not line.startswith("#"):
            raise BuildError(f"definitions.txt has a malformed, long or coarse line: {line}")
    return ours


def _irregular_forms() -> dict[str, list[Inflection]]:
    forms: dict[str, list[Inflection]] = defaultdict(list)
    for part in SUFFIXES:
        for form, *stems in map(str.split, sources.wordnet(f"{part}.exc")):
            forms[form] += [Inflection(stem, part) for stem in stems]
    return forms


def _regular_origins(word: str) -> Iterator[Inflection]:
    for part, rules in SUFFIXES.items():
        for suffix, ending in (*rules, *_Y_SUFFIXES.get(part, ())):
            if not word.endswith(suffix) or word.endswith("ss"):
                continue
            stem = word.removesuffix(suffix) + ending
            if suffix == "es" and not stem.endswith(("s", "x", "z", "ch", "sh", "o")):
                continue
            if suffix in ("ed", "ing", "er", "est") and not ending:
                if re.search(r"([^aeiou])\1$", stem):
                    yield Inflection(stem[:-1], part)
                # HOPED isn't from HOP, which would double its P.
                if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", stem):
                    continue
            yield Inflection(stem, part)


def _relation(word: str, part: str) -> str:
    if part == "noun":
        return "plural"
    if part == "adj":
        return "superlative" if word.endswith("st") else "comparative"
    return "form" if word.endswith(("s", "ing")) else "past form"


class Definer:
    def __init__(self, accepted: Set[str], common: Set[str], unfit: Set[str]) -> None:
        self._common, self._unfit = common, unfit
        self._curated = read_curated(unfit)
        self._senses = read_senses(accepted | _SHORT_HEADWORDS, unfit)
        self._irregular = _irregular_forms()

    def _uses(self, word: str, part: str | None = None) -> int:
        return sum(each.uses for each in self._senses.get(word, ()) if part in (None, each.part))

    def _best(self, word: str, part: str | None = None) -> Sense | None:
        """Ours, or else the likeliest clean sense of the part of speech that is used most."""
        meanings, by_part, _ = self._curated
        ours = by_part.get(Inflection(word, part)) if part else meanings.get(word)
        if ours or word in self._unfit:
            return ours
        senses = [each for each in self._senses.get(word, ()) if part in (None, each.part)]
        # Nobody has read the rare words, so one that is chiefly coarse gets no second sense.
        if senses and senses[0].gloss is None and word not in self._common:
            return None
        clean = [each for each in senses if each.gloss]
        # WordNet's order means something only among the senses that it has counted.
        clean.sort(key=lambda each: not (each.uses or each.is_general))
        firsts = {each.part: each for each in reversed(clean)}
        likeliest = (each for each in clean if each is firsts[each.part])
        return max(likeliest, key=lambda each: self._weight(word, each), default=None)

    def _weight(self, word: str, sense: Sense) -> int:
        """Nouns count double: a thing's name tells more than the verb that is made from it."""
        uses = self._uses(word, sense.part) + _THING_USES * sense.is_thing
        return uses * (2 if sense.part == "noun" else 1)

    def _origin(self, word: str) -> Inflection | None:
        origins = [*self._irregular.get(word, ()), *_regular_origins(word)]
        return max(
            (each for each in origins if each.headword != word and self._best(*each)),
            key=lambda each: (
                each.headword in self._common or each.headword in _SHORT_HEADWORDS,
                each in self._irregular.get(word, ()),
                self._best(*each) == self._best(each.headword),
                self._uses(*each),
            ),
            default=None,
        )

    def _stands_alone(self, word: str, origin: Inflection) -> bool:
        if origin.part == "adj":
            # LIVER and NUMBER are words of their own, but BIGGER is not.
            return any(each.part != "adj" for each in self._senses.get(word, ()))
        if word in self._common and origin.headword not in self._common:
            return origin.headword not in _SHORT_HEADWORDS
        if origin.part == "verb" and self._uses(word, "adj") > self._uses(*origin) * _OWN_SHARE:
            return True  # BORED is a feeling more often than something that was done.
        return self._uses(word) > max(1, self._uses(*origin) * _OWN_SHARE)

    def explain(self, word: str) -> tuple[str, Sense] | None:
        """The headword that the word is explained by, and its sense."""
        own, origin = self._best(word), self._curated.links.get(word)
        if not origin and word not in self._curated.meanings and word not in self._unfit:
            origin = self._origin(word)
            if origin and own and self._stands_alone(word, origin):
                origin = None
        headword, sense = (origin.headword, self._best(*origin)) if origin else (word, own)
        return (headword, sense) if sense else None


def build() -> Mapping[str, tuple[int, str]]:
    """Each word's band of frequency, or its headword's if that is higher, and its definition."""
    accepted, zipf = _tier("accepted"), sources.zipf_scale()
    # Unkind words stay out of puzzles, but are as well known as the common ones.
    common = _tier("common") | (curated("unkind") & accepted - _tier("coarse"))
    definer = Definer(accepted, common, _tier("coarse") | _tier("offensive"))
    entries = {}
    for word in sorted(accepted):
        if found := definer.explain(word):
            headword, sense = found
            lead = "" if headword == word else f"{_relation(word, sense.part)} of {headword}: "
            band = bisect(_BAND_EDGES, max(zipf(word), zipf(headword)))
            entries[word] = band, f"{lead}{sense.gloss}"
    short = {word for word, (_, text) in entries.items() if len(text) <= _LONGEST_COMMON}
    if lacking := " ".join(sorted(common - short)):
        raise BuildError(f"Give these common words a short line in definitions.txt: {lacking}")
    return entries


def main() -> None:
    try:
        entries = build()
    except BuildError as error:
        sys.exit(str(error))
    text = "".join(f"{word}\t{band}\t{gloss}\n" for word, (band, gloss) in entries.items())
    (OUTPUT / "definitions.txt").write_text(text, encoding="utf-8", newline="\n")
    print(f"definitions.txt: {len(entries):,} words")


if __name__ == "__main__":
    main()
