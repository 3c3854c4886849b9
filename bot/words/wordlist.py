"""An immutable word list and its tiers."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from sys import getsizeof

from bot.words.sorted_words import SortedWords
from bot.words.spelling import Spelling

WORD_LENGTHS = range(3, 9)


@dataclass(frozen=True)
class OneLength:
    """A list's words of one length, as they are stored and played. The tiers are a `WordList`'s."""

    accepted: SortedWords
    common: SortedWords
    ends: SortedWords
    offensive: frozenset[str]
    """Shorter ones too: a lock's letters must not contain them."""
    spelling: Spelling
    spellings: str = ""
    """Words, each followed by its true spelling, with spaces between."""

    def true_spelling(self, word: str) -> str:
        text, at = f" {self.spellings} ", -1
        while (at := text.find(f" {word} ", at + 1)) >= 0:
            # One word's true spelling may be another word.
            if text.count(" ", 0, at) % 2 == 0:
                start = at + len(word) + 2
                return text[start : text.index(" ", start)]
        return word

    def true_capitals(self, word: str) -> str:
        """With the accents that a puzzle leaves out: FORÊT."""
        return self.spelling.capitals(self.spelling.lower(self.true_spelling(word)))

    @property
    def bytes(self) -> int:
        return self.accepted.bytes + self.common.bytes + self.ends.bytes + getsizeof(self.spellings)


@dataclass(frozen=True)
class WordList:
    accepted: Set[str]
    common: Set[str]
    """Accepted words that everyone knows. Puzzles, hints and revealed routes use only these."""
    ends: Set[str]
    """Common words fit to start or end a ladder."""
    offensive: Set[str] = frozenset()
    """Kept out of puzzles and a lock's letters. A bundled language doesn't accept its own."""
    spelling: Spelling = field(default_factory=Spelling)
    spellings: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The true spelling of each word that has another: Hund for hund, forêt for foret."""

    def of_length(self, length: int) -> OneLength:
        accepted = sorted(word for word in self.accepted if len(word) == length)
        return OneLength(
            SortedWords.of(accepted, length),
            SortedWords.of(filter(self.common.__contains__, accepted), length),
            SortedWords.of(filter(self.ends.__contains__, accepted), length),
            frozenset(word for word in self.offensive if len(word) <= length),
            self.spelling,
            " ".join(f"{w} {self.spellings[w]}" for w in accepted if w in self.spellings),
        )
