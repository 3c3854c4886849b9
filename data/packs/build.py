"""Build one language's word lists. Run it as `python -m data.packs.build CODE`.

`CODE/recipe.py` has a function `gather() -> Nominees`. The lists in `CODE/curated` then have the
last word. Each is optional, may use true spellings, and has # comments:

    accepted-extra, not-words    added to and taken from the accepted words
    common-extra, not-common     the same for the common words; the extra ones are accepted too
    ends-extra, not-ends         the same for the ends, which must be common
    offensive, coarse, innocent  never accepted, never common, and flagged in error
    spellings                    the spelling to show, where the most used one is wrong

Labels apply to a word as it is played, so a coarse caca takes caça with it. Each word of the npm
package naughty-words needs a label too.
"""

import importlib
import json
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from bot.words.bundled import LANGUAGES, spelling_of
from bot.words.wordlist import WORD_LENGTHS
from data.build import check_labels, write_lists
from data.sources import BuildError, read_lines, zipf_scale

PACKS = Path(__file__).parent
CODES = tuple(code for code in LANGUAGES if code != "en")
NAUGHTY_WORDS = PACKS.parents[1] / "build/node_modules/naughty-words"


@dataclass(frozen=True)
class Nominees:
    """What a language's sources offer, in true spelling: Hund, forêt.

    The builder drops whatever is too short, too long or not on the dial.
    """

    accepted: Collection[str]
    common: Collection[str]
    ends: Collection[str]
    flagged: Collection[str] = ()
    """Each accepted one must be listed as offensive, coarse or innocent."""


def curated(code: str, name: str) -> set[str]:
    """One of a pack's own lists, as it is written."""
    path = PACKS / code / "curated" / f"{name}.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {word for line in lines for word in line.partition("#")[0].split()}


def naughty_words(code: str) -> set[str]:
    """A public list of coarse words, with plurals. It has innocent ones too, so it only flags."""
    lines = read_lines(
        NAUGHTY_WORDS / f"{code}.json", "naughty-words", "npm install --prefix build"
    )
    return {entry.lower() + ending for entry in json.loads("".join(lines)) for ending in ("", "s")}


def playable(code: str, entries: Iterable[str]) -> dict[str, set[str]]:
    """The words that the entries are played as, each with the entries that give it."""
    spelling = spelling_of(code)
    letters = set(spelling.alphabet)
    words = defaultdict(set)
    for entry in entries:
        word = spelling.normalise(entry)
        if len(word) in WORD_LENGTHS and letters.issuperset(word):
            words[word].add(entry)
    return dict(words)


def build(code: str, nominees: Nominees) -> dict[str, list[str]]:
    """Return the lines of each output file by name."""

    def listed(name: str) -> set[str]:
        return set(playable(code, curated(code, name)))

    extra = (curated(code, name) for name in ("accepted-extra", "common-extra", "coarse"))
    forms = playable(code, set(nominees.accepted).union(*extra))
    known = forms.keys() - listed("not-words")
    labels = {name: listed(name) for name in ("offensive", "coarse", "innocent")}
    naughty = playable(code, naughty_words(code))
    check_labels(labels, known & {*playable(code, nominees.flagged), *naughty})
    accepted = known - labels["offensive"]
    coarse = labels["coarse"] & accepted

    familiar = playable(code, {*nominees.common, *curated(code, "common-extra")})
    zipf = zipf_scale(code)
    chosen = playable(code, curated(code, "spellings"))

    def true_spelling(word: str) -> str:
        """The most used. Frequencies ignore case, so essen comes before Essen."""
        rivals = chosen.get(word) or forms[word] & familiar.get(word, set()) or forms[word]
        if len(rivals) == 1:
            return min(rivals)
        return min(rivals, key=lambda form: (-zipf(form), form != word, form.swapcase()))

    shown = {word: true_spelling(word) for word in sorted(accepted)}

    def other_spellings(word: str) -> set[str]:
        """Whoever types foret means forêt, not a drill bit. But marche is as likely as marché."""
        others = forms[word] - {shown[word]}
        if word in others & familiar.get(word, set()) and zipf(word) > zipf(shown[word]) - 1:
            return others
        return others - {word}

    # A puzzle has no accents, so an innocent caça would still be read as the flagged caca.
    misread = {
        word
        for word in accepted & naughty.keys()
        if word in naughty[word] & forms[word] and shown[word].lower() != word
    }
    common = (accepted & familiar.keys()) - coarse - misread - listed("not-common")
    ends = (common & {*playable(code, nominees.ends), *listed("ends-extra")}) - listed("not-ends")
    return {
        "accepted": sorted(accepted),
        "common": sorted(common),
        "ends": sorted(ends),
        "offensive": sorted(labels["offensive"]),
        "coarse": sorted(coarse),
        "by-frequency": sorted(common, key=lambda word: (-zipf(shown[word]), word)),
        "spellings": [form for word, form in shown.items() if form != word],
        "other-spellings": [form for word in shown for form in sorted(other_spellings(word))],
    }


def main() -> None:
    if len(sys.argv) != 2 or (code := sys.argv[1]) not in CODES:
        sys.exit(f"Name one language: {', '.join(CODES)}.")
    try:
        lists = build(code, importlib.import_module(f"data.packs.{code}.recipe").gather())
    except BuildError as error:
        sys.exit(str(error))
    write_lists(PACKS / code, lists)


if __name__ == "__main__":
    main()
