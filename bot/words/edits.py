"""A server's changes to a word list."""

from collections.abc import Iterable, Set
from dataclasses import dataclass


@dataclass(frozen=True)
class Edits:
    added: frozenset[str] = frozenset()
    blocked: frozenset[str] = frozenset()

    def adding(self, words: Iterable[str], listed: Set[str]) -> "Edits":
        """Words that the list itself holds need only be unblocked."""
        new = frozenset(words)
        return Edits(self.added.union(new - listed), self.blocked - new)

    def blocking(self, words: Iterable[str]) -> "Edits":
        new = frozenset(words)
        return Edits(self.added - new, self.blocked | new)

    def __len__(self) -> int:
        return len(self.added) + len(self.blocked)
