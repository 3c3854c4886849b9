"""A dictionary's words of one length: a list's, with a server's edits laid over them."""

from collections.abc import Set
from dataclasses import dataclass, replace

from bot.puzzles.graph import Graph
from bot.puzzles.tables import bytes_of, kept
from bot.words.respelling import respellings
from bot.words.sorted_words import SortedWords
from bot.words.spelling import Spelling
from bot.words.wordlist import OneLength

_graph = kept(Graph)
_edited = kept(SortedWords.edited)


@dataclass(frozen=True)
class Lexicon:
    words: OneLength
    """Without the edits: ask `accepts` and `is_common` about a word."""
    added: frozenset[str] = frozenset()
    blocked: frozenset[str] = frozenset()

    @property
    def length(self) -> int:
        return self.words.accepted.length

    @property
    def spelling(self) -> Spelling:
        return self.words.spelling

    def edited(self, added: Set[str], blocked: Set[str] = frozenset()) -> "Lexicon":
        """With these edits too."""
        added = {word for word in added if len(word) == self.length}
        return replace(self, added=self.added | added, blocked=self.blocked | blocked)

    def accepts(self, word: str) -> bool:
        return word in self.added or (word not in self.blocked and word in self.words.accepted)

    def suggestion(self, word: str) -> str | None:
        """The accepted word that one of another length stands for: kühl for kuehl."""
        fitting = (each for each in respellings(word, self.spelling) if len(each) == self.length)
        return next(filter(self.accepts, fitting), None)

    def is_common(self, word: str) -> bool:
        return word not in self.blocked and word in self.words.common

    def is_banned(self, word: str) -> bool:
        return word in self.blocked or (word in self.words.offensive and word not in self.added)

    @property
    def accepted(self) -> SortedWords:
        if not self.added and not self.blocked:
            return self.words.accepted
        return _edited(self.words.accepted, self.added, self.blocked)

    @property
    def graph(self) -> Graph:
        return _graph(self.accepted, self.words.common, self.words.ends)

    @property
    def bytes(self) -> int:
        return self.words.bytes + bytes_of(self.added) + bytes_of(self.blocked)
