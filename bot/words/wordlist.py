"""An immutable word list and its tiers."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace

from bot.words.spelling import Spelling

WORD_LENGTHS = range(3, 9)


@dataclass(frozen=True)
class WordList:
    accepted: Set[str]
    common: Set[str]
    """Accepted words that everyone knows. Puzzles, hints and revealed routes use only these."""
    ends: Set[str]
    """Common words fit to start or end a ladder."""
    offensive: Set[str] = frozenset()
    """Never accepted, and kept out of shift puzzles."""
    spelling: Spelling = field(default_factory=Spelling)
    spellings: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The true spelling of each word that has another: Hund for hund, forêt for foret."""

    def true_spelling(self, word: str) -> str:
        return self.spellings.get(word, word)

    def true_capitals(self, word: str) -> str:
        """With the accents that a puzzle leaves out: FORÊT."""
        return self.spelling.capitals(self.spelling.lower(self.true_spelling(word)))

    def of_length(self, length: int) -> "WordList":
        def sized(words: Set[str]) -> frozenset[str]:
            return frozenset(word for word in words if len(word) == length)

        return replace(
            self,
            accepted=sized(self.accepted),
            common=sized(self.common),
            ends=sized(self.ends),
            # Shorter ones stay: a lock's letters must not contain them.
            offensive=frozenset(word for word in self.offensive if len(word) <= length),
            spellings={word: true for word, true in self.spellings.items() if len(word) == length},
        )
