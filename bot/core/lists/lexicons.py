"""Lexicons, loaded one word length at a time and kept while there is room."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from bot.core.lists import word_lists
from bot.core.lists.word_lists import LexiconKey
from bot.db.database import Database
from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.tables import bytes_of
from bot.words.bundled import DEFAULT_LANGUAGE, bundled_for, bundled_lengths, spelling_of
from bot.words.packing import PackedList, pack_lengths, unpack_length
from bot.words.wordlist import OneLength
from bot.workers.cache import LoadingCache
from bot.workers.workers import Workers

# Over 200 lists as large as the English one, at every length that dailies have.
MOST_BYTES = 32 * 2**20
_MOST_BYTES_OF_SWEEPS = 2 * 2**20


class _Puzzle(Protocol):
    @property
    def start(self) -> str: ...
    @property
    def lexicon_key(self) -> LexiconKey: ...


class _Played(_Puzzle, Protocol):
    @property
    def puzzle(self) -> Puzzle: ...


class _Sweep(NamedTuple):
    words: tuple[str, ...]

    @property
    def bytes(self) -> int:
        return bytes_of(frozenset(self.words))


class _Edits(NamedTuple):
    added: frozenset[str] = frozenset()
    """Of one length."""
    blocked: frozenset[str] = frozenset()

    @property
    def bytes(self) -> int:
        return sum(map(bytes_of, self))


@lru_cache(maxsize=1)
def packed_bundled(code: str) -> PackedList:
    return pack_lengths(bundled_lengths(code), spelling_of(code))


class Lexicons:
    def __init__(self, db: Database, workers: Workers) -> None:
        self._db, self._workers = db, workers
        self._cache: LoadingCache[Any] = LoadingCache(MOST_BYTES)
        self._sweeps: LoadingCache[_Sweep] = LoadingCache(_MOST_BYTES_OF_SWEEPS)
        self._bundled_ids: dict[str, int] = {}

    async def install(self, language: str | None) -> None:
        """Store a language's bundled list. Call it before any series takes up that language."""
        code = bundled_for(language)
        if code not in self._bundled_ids:
            packed = await self._workers.in_thread(code, packed_bundled, code)
            stored = await self._db.write(lambda db: word_lists.store_bundled(db, packed))
            self._bundled_ids[code] = stored

    def bundled_id(self, language: str | None = DEFAULT_LANGUAGE) -> int:
        """Of a list that is installed, as the English one always is."""
        return self._bundled_ids[bundled_for(language)]

    def at_hand(self, puzzle: _Puzzle) -> Lexicon | None:
        """If it is loaded. Any thread may ask."""
        key, length = puzzle.lexicon_key, len(puzzle.start)
        words = self._cache.peek(("words", key.list_id, length))
        edits = self._cache.peek(("edits", key.edits_id, length)) if key.edits_id else _Edits()
        return Lexicon(words, *edits) if words and edits else None

    async def lexicon_of(self, puzzle: _Puzzle) -> Lexicon:
        return await self.lexicon(puzzle.lexicon_key, len(puzzle.start))

    async def sweep_of(self, stored: _Played, queue_key: Hashable) -> tuple[str, ...]:
        """Searched for once, so that reaching par waits for no thread."""
        puzzle = stored.puzzle

        async def search() -> _Sweep:
            game, lexicon = GAMES[puzzle.game], await self.lexicon_of(stored)
            words = await self._workers.in_thread(queue_key, game.sweep, puzzle, lexicon)
            return _Sweep(tuple(words))

        return (await self._sweeps.get((puzzle, stored.lexicon_key), search)).words

    async def lexicon(self, key: LexiconKey, length: int) -> Lexicon:
        words = await self._once("words", self._read_words, key.list_id, length)
        if not key.edits_id:
            return Lexicon(words)
        return Lexicon(words, *await self._once("edits", self._read_edits, key.edits_id, length))

    async def _once(
        self, part: str, read: Callable[[int, int], Awaitable[Any]], row_id: int, length: int
    ) -> Any:
        return await self._cache.get((part, row_id, length), lambda: read(row_id, length))

    async def _read_words(self, list_id: int, length: int) -> OneLength:
        packed, spelling = await self._db.read(
            lambda db: (
                word_lists.packed_words(db, list_id, length),
                word_lists.spelling(db, list_id),
            )
        )
        return await asyncio.to_thread(unpack_length, packed, spelling, length)

    async def _read_edits(self, edits_id: int, length: int) -> _Edits:
        edits = await self._db.read(lambda db: word_lists.edits(db, edits_id))
        added = frozenset(word for word in edits.added if len(word) == length)
        return _Edits(added, frozenset(edits.blocked))
