"""Read Grammalecte's hunspell dictionary, whose stems and suffixes carry grammatical tags."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from data.sources import read_lines

FOLDER = Path("/usr/share/hunspell")
PACKAGE = "hunspell-fr-comprehensive"

_NEEDS_SUFFIX = "()"
# A unit such as VOLT gets its forms from the prefixes, which aren't read.
_UNIT, _INVARIABLE_UNIT = "Um", "Ui"
# Unit symbols and abbreviations keep their case, or are never suggested.
_NOT_A_WORD = {"||", "--", "{}"}
# A form such as "aimè", which exists only before "-je".
_INVERTED = "1isg"

Tags = frozenset[str]


@dataclass(frozen=True)
class Entry:
    headword: str
    tags: Tags
    forms: list[tuple[str, Tags]]


@dataclass(frozen=True)
class _Suffix:
    strip: str
    add: str
    condition: re.Pattern[str]
    tags: Tags


def _tags(fields: list[str]) -> Tags:
    return frozenset(field.partition(":")[2] for field in fields if field[:3] in ("po:", "is:"))


def _suffixes() -> dict[str, list[_Suffix]]:
    """The suffixes by their flag. The prefixes only make elisions and multiples of units."""
    suffixes = defaultdict(list)
    for fields in map(str.split, read_lines(FOLDER / "fr.aff", PACKAGE)):
        if len(fields) >= 5 and fields[0] == "SFX" and _INVERTED not in _tags(fields[5:]):
            flag, strip, affix, condition = fields[1:5]
            add = affix.partition("/")[0].strip("0")
            pattern = re.compile(f"{condition}$")
            suffixes[flag].append(_Suffix(strip.strip("0"), add, pattern, _tags(fields[5:])))
    return suffixes


def entries() -> Iterator[Entry]:
    """Each lower-case headword, once for each of its senses that the dictionary tells apart."""
    suffixes = _suffixes()
    for head, *fields in map(str.split, read_lines(FOLDER / "fr.dic", PACKAGE)[1:]):
        stem, _, letters = head.partition("/")
        flags = re.findall("..", letters)
        if not (stem.isalpha() and stem.islower()) or _NOT_A_WORD.intersection(flags):
            continue
        forms = [
            (stem.removesuffix(suffix.strip) + suffix.add, suffix.tags)
            for flag in flags
            for suffix in suffixes[flag]
            if stem.endswith(suffix.strip) and suffix.condition.search(stem)
        ]
        if _UNIT in flags:
            forms.append((f"{stem}s", frozenset({"pl"})))
        if _NEEDS_SUFFIX not in flags or {_UNIT, _INVARIABLE_UNIT}.intersection(flags):
            forms.append((stem, frozenset()))
        yield Entry(stem, _tags(fields), forms)
