"""What the reader left out or decided, kept for the preview so that a misread shows."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from bot.i18n import Message, Phrase, Plural

_EXAMPLES = 3
_EXAMPLE_LENGTH = 24


# Not shown: these are the keys of `dictionary inspect --json`, which never change.
class Reason(StrEnum):
    HEADING = "titles, headings and comments"
    PHRASE = "more than one word"
    NOT_LETTERS = "not only letters"
    GARBLED = "garbled letters"
    DOUBTFUL = "marked doubtful with %"
    CAPITALISED = "capitalised"
    ABBREVIATION = "abbreviations"
    TOO_SHORT = "too short"
    TOO_LONG = "too long"
    REPEATED = "repeated"
    OFFENSIVE = "offensive"
    NO_WORD = "rows with no word"

    @property
    def label(self) -> Message:
        return _LABELS[self]

    def tally(self, count: int) -> Plural:
        # Translators: how many entries of a word list were skipped for this reason.
        return {
            Reason.HEADING: Plural(
                "{count:,} title, heading or comment",
                "{count:,} titles, headings and comments",
                count,
            ),
            Reason.PHRASE: Plural(
                "{count:,} more than one word", "{count:,} more than one word", count
            ),
            Reason.NOT_LETTERS: Plural(
                "{count:,} not only letters", "{count:,} not only letters", count
            ),
            Reason.GARBLED: Plural(
                "{count:,} with garbled letters", "{count:,} with garbled letters", count
            ),
            Reason.DOUBTFUL: Plural(
                "{count:,} marked doubtful with %", "{count:,} marked doubtful with %", count
            ),
            Reason.CAPITALISED: Plural("{count:,} capitalised", "{count:,} capitalised", count),
            Reason.ABBREVIATION: Plural("{count:,} abbreviation", "{count:,} abbreviations", count),
            Reason.TOO_SHORT: Plural("{count:,} too short", "{count:,} too short", count),
            Reason.TOO_LONG: Plural("{count:,} too long", "{count:,} too long", count),
            Reason.REPEATED: Plural("{count:,} repeated", "{count:,} repeated", count),
            Reason.OFFENSIVE: Plural("{count:,} offensive", "{count:,} offensive", count),
            Reason.NO_WORD: Plural(
                "{count:,} row with no word", "{count:,} rows with no word", count
            ),
        }[self]


_LABELS = {
    Reason.HEADING: Message("titles, headings and comments"),
    Reason.PHRASE: Message("more than one word"),
    Reason.NOT_LETTERS: Message("not only letters"),
    Reason.GARBLED: Message("garbled letters"),
    Reason.DOUBTFUL: Message("marked doubtful with %"),
    # Translators: why entries were skipped.
    Reason.CAPITALISED: Message("capitalised"),
    # Translators: why entries were skipped.
    Reason.ABBREVIATION: Message("abbreviations"),
    Reason.TOO_SHORT: Message("too short"),
    Reason.TOO_LONG: Message("too long"),
    # Translators: why entries were skipped.
    Reason.REPEATED: Message("repeated"),
    # Translators: why entries were skipped.
    Reason.OFFENSIVE: Message("offensive"),
    Reason.NO_WORD: Message("rows with no word"),
}


@dataclass(frozen=True)
class Skipped:
    reason: Reason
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
        self.notes: list[Phrase] = []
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
            groups.append(Skipped(reason, count, tuple(examples[:_EXAMPLES])))
        return tuple(groups)
