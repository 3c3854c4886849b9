"""Spell out the forms of a hunspell dictionary's stems, as far as the packs need."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Rule:
    is_prefix: bool
    strip: str
    add: str
    next_flags: str
    condition: re.Pattern[str]

    def apply(self, word: str) -> str:
        if self.is_prefix:
            return self.add + word.removeprefix(self.strip)
        return word.removesuffix(self.strip) + self.add


class Affixes:
    """The rules of an .aff file, by their flag."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._rules: dict[str, list[Rule]] = defaultdict(list)
        for fields in map(str.split, lines):
            if len(fields) < 5 or fields[0] not in ("PFX", "SFX"):
                continue
            kind, flag, strip, affix, condition = fields[:5]
            add, _, next_flags = affix.partition("/")
            pattern = re.compile(f"^{condition}" if kind == "PFX" else f"{condition}$")
            rule = Rule(kind == "PFX", strip.strip("0"), add.strip("0"), next_flags, pattern)
            self._rules[flag].append(rule)

    def forms(self, stem: str, flags: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Each form that the flags make of the stem, with the flags that it takes in turn."""
        for flag in flags:
            for rule in self._rules[flag]:
                fits = stem.startswith if rule.is_prefix else stem.endswith
                if fits(rule.strip) and rule.condition.search(stem):
                    yield rule.apply(stem), rule.next_flags
