"""Build data/english/definitions.txt from the word lists: `python -m data.definitions`."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from data import sources
from data.build import CURATED, OUTPUT, SUFFIXES
from data.senses import LONGEST_GLOSS, Sense, is_clean, read_senses
from data.sources import BuildError

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "x": "other"}
_ENTRY = re.compile(rf"([a-z]+) ([nvax]) (.{{2,{LONGEST_GLOSS}}})")
# A word that is also an inflection (ARMS, ROSE) needs this share of its headword's uses.
_OWN_SHARE = 0.25
# Too short to be played, though their inflections are.
_SHORT_HEADWORDS = {"ax", "be", "do", "go", "ox", "up"}


class Inflection(NamedTuple):
    headword: str
    part: str


def _tier(name: str) -> set[str]:
    return set((OUTPUT / f"{name}.txt").read_text(encoding="utf-8").split())


def read_curated(unfit: Set[str]) -> dict[str, list[Sense]]:
    curated: dict[str, list[Sense]] = defaultdict(list)
    for line in (CURATED / "definitions.txt").read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        if not (entry := _ENTRY.fullmatch(line)) or not is_clean(entry[3], unfit):
            raise BuildError(f"definitions.txt has a malformed, long or coarse line: {line}")
        word, part, gloss = entry.groups()
        curated[word].append(Sense(_PARTS[part], gloss, 0))
    return dict(curated)


def _irregular_forms() -> dict[str, list[Inflection]]:
    forms: dict[str, list[Inflection]] = defaultdict(list)
    for part in SUFFIXES:
        for form, *stems in map(str.split, sources.wordnet(f"{part}.exc")):
            forms[form] += [Inflection(stem, part) for stem in stems]
    return forms


def _regular_origins(word: str) -> Iterator[Inflection]:
    for part, rules in SUFFIXES.items():
        for suffix, ending in rules:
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
        """Ours, or else the first clean sense of the part of speech that is used most."""
        if ours := [each for each in self._curated.get(word, ()) if part in (None, each.part)]:
            return ours[0]
        if word in self._unfit:
            return None
        senses = [each for each in self._senses.get(word, ()) if part in (None, each.part)]
        # Nobody has read the rare words, so one that is chiefly coarse gets no second sense.
        if senses and senses[0].gloss is None and word not in self._common:
            return None
        clean = [each for each in senses if each.gloss]
        return max(clean, key=lambda each: self._weight(word, each.part), default=None)

    def _weight(self, word: str, part: str) -> int:
        """Nouns count double: a thing's name tells more than the verb that is made from it."""
        return self._uses(word, part) * (2 if part == "noun" else 1)

    def _origin(self, word: str) -> Inflection | None:
        origins = self._irregular.get(word) or _regular_origins(word)
        return max(
            (each for each in origins if each.headword != word and self._best(*each)),
            key=lambda each: (
                each.headword in self._common or each.headword in _SHORT_HEADWORDS,
                self._best(*each) == self._best(each.headword),
                self._uses(*each),
            ),
            default=None,
        )

    def _stands_alone(self, word: str, origin: Inflection) -> bool:
        if origin.part == "adj":
            # LIVER and NUMBER are words of their own, but BIGGER is not.
            return any(each.part != "adj" for each in self._senses[word])
        if word in self._common and origin.headword not in self._common:
            return origin.headword not in _SHORT_HEADWORDS
        return self._uses(word) > max(1, self._uses(*origin) * _OWN_SHARE)

    def define(self, word: str) -> tuple[str, str] | None:
        """The headword that the word is explained by, and the definition."""
        own = self._best(word)
        origin = None if word in self._curated or word in self._unfit else self._origin(word)
        if origin and not (own and self._stands_alone(word, origin)):
            headword, part = origin
            if sense := self._best(headword, part):
                return headword, f"{_relation(word, part)} of {headword}: {sense.gloss}"
        return (word, own.gloss) if own and own.gloss else None


def build() -> Mapping[str, tuple[float, str]]:
    """Each word's frequency, or its headword's if that is higher, and its definition."""
    accepted, zipf = _tier("accepted"), sources.zipf_scale()
    definer = Definer(accepted, _tier("common"), _tier("coarse") | _tier("offensive"))
    return {
        word: (max(zipf(word), zipf(found[0])), found[1])
        for word in sorted(accepted)
        if (found := definer.define(word))
    }


def main() -> None:
    try:
        entries = build()
    except BuildError as error:
        sys.exit(str(error))
    text = "".join(f"{word}\t{zipf:.1f}\t{gloss}\n" for word, (zipf, gloss) in entries.items())
    (OUTPUT / "definitions.txt").write_text(text, encoding="utf-8", newline="\n")
    common = _tier("common")
    share = len(common & entries.keys()) / len(common)
    print(f"definitions.txt: {len(entries):,} words, with {share:.1%} of the common ones")


if __name__ == "__main__":
    main()
