"""Build the word lists in data/english. Run it as `python -m data.build`."""

import itertools
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from data import sources
from data.related import check_pairs
from data.sources import BuildError

CURATED = Path(__file__).parent / "curated"
OUTPUT = Path(__file__).parent / "english"

LENGTHS = range(3, 9)
MAIN_SPELLINGS = ("english", "american", "british", "british_z")
# Without the variants, DONUT and SNUCK would be refused.
OTHER_SPELLINGS = (
    "variant_1",
    "variant_2",
    "variant_3",
    "british_variant_1",
    "british_variant_2",
)
COMMON_ZIPF = 2.5
# Low SCOWL levels vouch for a word, but still hold a few that nobody writes.
BASIC_ZIPF = 2.0
END_ZIPF = 3.3
RECENT_ZIPF = 1.5

# (suffix, what the stem ends with instead), by the part of speech that inflects so.
SUFFIXES = {
    "noun": (("s", ""), ("es", ""), ("ies", "y"), ("men", "man")),
    "verb": (
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ed", ""),
        ("ed", "e"),
        ("ing", ""),
        ("ing", "e"),
    ),
    "adj": (("er", ""), ("er", "e"), ("est", ""), ("est", "e")),
}


def curated_lines(name: str) -> list[list[str]]:
    """Read one of our own lists: words separated by white space, with # comments."""
    lines = (CURATED / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [words for line in lines if (words := line.partition("#")[0].split())]


def curated(name: str) -> set[str]:
    words = {word for line in curated_lines(name) for word in line}
    if malformed := words - sources.plain(words):
        raise BuildError(f"{name}.txt may hold only a-z words, not: {_listed(malformed)}")
    return words


def _listed(words: set[str]) -> str:
    return " ".join(sorted(words))


def _playable(words: set[str]) -> set[str]:
    return {word for word in words if len(word) in LENGTHS}


def _regular_forms(stems: set[str], part: str) -> set[str]:
    """Every string that a suffix rule makes from the stems, real or not."""
    return {
        stem.removesuffix(ending) + suffix
        for stem in stems
        for suffix, ending in SUFFIXES[part]
        # BOSS is not the plural of BOS.
        if stem.endswith(ending) and not (suffix == "s" and stem.endswith("s"))
    }


def check_labels(labels: Mapping[str, set[str]], flagged: set[str]) -> None:
    """Require one label for each flagged word: the sources are too often wrong to decide."""
    for first, second in itertools.combinations(labels, 2):
        if both := labels[first] & labels[second]:
            raise BuildError(f"In both {first}.txt and {second}.txt: {_listed(both)}")
    if unlabelled := flagged.difference(*labels.values()):
        files = ", ".join(f"{name}.txt" for name in labels)
        raise BuildError(f"Add each flagged word to one of {files}: {_listed(unlabelled)}")


def uninflected_headwords(familiar: set[str]) -> set[str]:
    """WordNet's headwords, less those that look like an inflection of a familiar word."""
    headwords: set[str] = set()
    inflections: set[str] = set()
    for part in sources.PARTS_OF_SPEECH:
        stems = sources.headwords(part)
        headwords |= stems
        inflections |= sources.irregular_forms(part)
        if part in SUFFIXES:
            inflections |= _regular_forms(stems & familiar, part)
    return headwords - inflections


def recent_words(known: set[str], zipf: Callable[[str], float]) -> set[str]:
    """The words in use that Letterpress adds to the known ones, with their inflections."""
    refused = curated("not-words") | curated("offensive") | curated("coarse")
    listed = _playable(sources.game_words()) - known - refused
    stems = {word for word in listed if zipf(word) >= RECENT_ZIPF}
    inflecting = stems | curated("accepted-extra")
    inflecting |= {stem + stem[-1] for stem in inflecting}  # As in MODDED.
    return stems.union(*(_regular_forms(inflecting, part) & listed for part in SUFFIXES))


def build() -> dict[str, list[str]]:
    """Return the lines of each output file by name."""
    zipf = sources.zipf_scale()
    known = sources.scowl(MAIN_SPELLINGS + OTHER_SPELLINGS, 80)
    known |= curated("accepted-extra") | curated("common-extra")
    known |= recent_words(known, zipf)

    labels = {name: curated(name) for name in ("offensive", "coarse", "innocent")}
    check_labels(labels, sources.flagged() & _playable(known))
    accepted = _playable(known | labels["coarse"]) - labels["offensive"]
    coarse = labels["coarse"] & accepted

    common = {w for w in sources.scowl(MAIN_SPELLINGS, 40) & accepted if zipf(w) >= COMMON_ZIPF}
    common |= {w for w in sources.scowl(MAIN_SPELLINGS, 20) & accepted if zipf(w) >= BASIC_ZIPF}
    common |= curated("common-extra") & accepted
    common -= coarse | curated("not-common") | curated("unkind")

    ends = {w for w in uninflected_headwords(common) & common if zipf(w) >= END_ZIPF}
    ends |= curated("ends-extra") & common
    ends -= curated("not-ends")

    pairs = curated_lines("related")
    check_pairs(pairs, accepted, common)

    return {
        "accepted": sorted(accepted),
        "common": sorted(common),
        "ends": sorted(ends),
        "offensive": sorted(labels["offensive"]),
        "coarse": sorted(coarse),
        "by-frequency": sorted(common, key=lambda word: (-zipf(word), word)),
        "related": sorted(" ".join(pair) for pair in pairs),
    }


def write_lists(folder: Path, lists: Mapping[str, list[str]]) -> None:
    folder.mkdir(exist_ok=True)
    for name, lines in lists.items():
        text = "".join(f"{line}\n" for line in lines)
        (folder / f"{name}.txt").write_text(text, encoding="utf-8", newline="\n")
        print(f"{name}.txt: {len(lines):,} lines")


def main() -> None:
    try:
        lists = build()
    except BuildError as error:
        sys.exit(str(error))
    write_lists(OUTPUT, lists)


if __name__ == "__main__":
    main()
