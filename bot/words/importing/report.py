"""What the reader left out or decided, kept for the preview so that a misread shows."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

_EXAMPLES = 3
_EXAMPLE_LENGTH = 24


class Reason(StrEnum):
    HEADING = "titles, headings and comments"
    PHRASE = "more than one word"
    NOT_LETTERS = "not only letters"
    GARBLED = "garbled letters"
    DOUBTFUL = "marked doubtful with %"
    CAPITALISED = "capitalised"
    TOO_SHORT = "too short"
    TOO_LONG = "too long"
    REPEATED = "repeated"
    OFFENSIVE = "offensive"
    NO_WORD = "rows with no word"


@dataclass(frozen=True)
class Skipped:
    reason: str
    count: int
    examples: tuple[str, ...]


def excerpt(text: str) -> str:
    """The start of some text from the file, fit to quote on one line."""
    printable = "".join(char if char.isprintable() else " " for char in text[:200])
    line = " ".join(printable.split())
    return line if len(line) <= _EXAMPLE_LENGTH else line[: _EXAMPLE_LENGTH - 1] + "…"


class Report:
    def __init__(self) -> None:
        self.counts: Counter[Reason] = Counter()
        self.notes: list[str] = []
        self._examples: defaultdict[Reason, list[str]] = defaultdict(list)

    def skip(self, reason: Reason, entry: str = "") -> None:
        self.counts[reason] += 1
        # More than are shown, since some will be repeats or unfit to quote.
        if entry and self.counts[reason] <= 100:
            self._examples[reason].append(excerpt(entry))

    def skipped(self, unquotable: Callable[[str], bool]) -> tuple[Skipped, ...]:
        """The largest group first."""
        groups = []
        for reason, count in self.counts.most_common():
            examples = [
                text for text in dict.fromkeys(self._examples[reason]) if not unquotable(text)
            ]
            groups.append(Skipped(reason.value, count, tuple(examples[:_EXAMPLES])))
        return tuple(groups)
