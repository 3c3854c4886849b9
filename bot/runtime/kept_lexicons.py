"""The lexicons that a process keeps, and which of them go when there are too many."""

from collections import OrderedDict

from bot.puzzles.lexicon import Lexicon
from bot.storage.tables.word_lists import LexiconKey

Shelf = tuple[LexiconKey, int]
"""A dictionary, and a length of word."""


def unedited(shelf: Shelf) -> Shelf:
    return LexiconKey(shelf[0].list_id), shelf[1]


class KeptLexicons:
    def __init__(self) -> None:
        self._lasting: dict[Shelf, Lexicon] = {}
        self._passing: OrderedDict[Shelf, Lexicon] = OrderedDict()

    def __contains__(self, shelf: Shelf) -> bool:
        return shelf in self._lasting or shelf in self._passing

    @property
    def bytes(self) -> int:
        return sum(each.bytes for each in (*self._lasting.values(), *self._passing.values()))

    def get(self, shelf: Shelf) -> Lexicon | None:
        if lexicon := self._lasting.get(shelf):
            return lexicon
        if lexicon := self._passing.get(shelf):
            self._passing.move_to_end(shelf)
            # A list stays newer than the edits laid over it, so it is evicted after them.
            if shelf[0].edits_id and (plain := unedited(shelf)) in self._passing:
                self._passing.move_to_end(plain)
        return lexicon

    def add(self, shelf: Shelf, lexicon: Lexicon, *, lasting: bool) -> None:
        """A `lasting` list is never evicted or counted against the limit, though its edits are."""
        if shelf[0].edits_id:
            self._passing[shelf] = lexicon
        (self._lasting if lasting else self._passing)[unedited(shelf)] = lexicon.shared
        self.get(shelf)

    def evict(self, most_bytes: int, *, keep_newest: bool = True) -> None:
        """The oldest go first."""
        excess = sum(lexicon.bytes for lexicon in self._passing.values()) - most_bytes
        if excess <= 0:
            return
        shelves = list(self._passing)
        if keep_newest:
            newest = shelves.pop()
            if shelves and unedited(shelves[-1]) == newest:
                shelves.pop()  # The edits laid over it.
        for shelf in shelves:
            if excess > 0:
                excess -= self._passing.pop(shelf).bytes
