"""Lexicons, loaded one word length at a time and kept while there is room."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from functools import lru_cache
from threading import Lock
from typing import Any, NamedTuple, TypeVar, cast

from cachetools import LRUCache

from bot.core.days import revisions
from bot.core.days.puzzles import StoredPuzzle
from bot.core.days.revisions import Revision
from bot.core.lists import word_lists
from bot.core.lists.word_lists import LexiconKey
from bot.core.servers import series
from bot.db.connection import Connection
from bot.db.database import Database
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.tables import bytes_of
from bot.words.bundled import DEFAULT_LANGUAGE, bundled_for, bundled_lengths, spelling_of
from bot.words.packing import PackedList, pack_lengths, unpack_shelf
from bot.words.wordlist import OneLength
from bot.workers.workers import Workers

T = TypeVar("T")

# Over 200 lists as large as the English one, at every length that dailies have.
MOST_BYTES = 32 * 2**20
_BYTES_OF_AN_ENTRY = 1000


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


class LexiconCache:
    def __init__(self, db: Database, workers: Workers) -> None:
        self._db, self._workers = db, workers
        self._kept: LRUCache[Hashable, Any] = LRUCache(
            MOST_BYTES, lambda part: min(part.bytes + _BYTES_OF_AN_ENTRY, MOST_BYTES)
        )
        self._lock = Lock()
        self._loading: dict[Hashable, asyncio.Future[Any]] = {}
        self._bundled_ids: dict[str, int] = {}

    async def open(self) -> None:
        for language in (DEFAULT_LANGUAGE, *await self._db.read(series.languages)):
            await self.install(language)

    async def install(self, language: str | None) -> None:
        """Store a language's bundled list. Call it before any series takes up that language."""
        code = bundled_for(language)
        if code not in self._bundled_ids:
            packed = await self._workers.in_thread(code, packed_bundled, code)
            stored = await self._db.write(lambda db: word_lists.store_bundled(db, packed))
            self._bundled_ids[code] = stored

    @property
    def bundled_id(self) -> int:
        """Of the English list, which is always installed."""
        return self._bundled_ids[DEFAULT_LANGUAGE]

    def drop_unused(self, db: Connection) -> None:
        word_lists.drop_unused(db)

    def key_of(self, revision: Revision) -> LexiconKey:
        list_id = revision.list_id or self._bundled_ids[bundled_for(revision.bundled_language)]
        return LexiconKey(list_id, revision.edits_id)

    def key_in_use(self, db: Connection, guild_id: int) -> LexiconKey:
        return self.key_of(revisions.current(db, guild_id))

    def at_hand(self, puzzle: StoredPuzzle) -> Lexicon | None:
        """If it is loaded. Any thread may ask."""
        length = len(puzzle.start)
        words = self._get(("words", puzzle.list_id, length))
        edits = self._get(("edits", puzzle.edits_id, length)) if puzzle.edits_id else _Edits()
        return Lexicon(words, *edits) if words and edits else None

    async def lexicon_of(self, puzzle: StoredPuzzle) -> Lexicon:
        return await self.lexicon(puzzle.lexicon_key, len(puzzle.start))

    async def lexicon(self, key: LexiconKey, length: int) -> Lexicon:
        words = await self._once("words", self._read_words, key.list_id, length)
        if not key.edits_id:
            return Lexicon(words)
        return Lexicon(words, *await self._once("edits", self._read_edits, key.edits_id, length))

    def _get(self, key: Hashable) -> Any:
        with self._lock:
            return self._kept.get(key)

    async def _once(
        self, part: str, read: Callable[[int, int], Awaitable[T]], row_id: int, length: int
    ) -> T:
        """Those who ask while it is loading share the one load."""
        key = part, row_id, length

        async def load() -> T:
            try:
                loaded = await read(row_id, length)
                with self._lock:
                    self._kept[key] = loaded
                return loaded
            finally:
                del self._loading[key]

        if (found := self._get(key)) is not None:
            return cast(T, found)
        if key not in self._loading:
            self._loading[key] = asyncio.create_task(load())
        return cast(T, await asyncio.shield(self._loading[key]))

    async def _read_words(self, list_id: int, length: int) -> OneLength:
        shelf, spelling = await self._db.read(
            lambda db: (word_lists.shelf(db, list_id, length), word_lists.spelling(db, list_id))
        )
        return await asyncio.to_thread(unpack_shelf, shelf, spelling, length)

    async def _read_edits(self, edits_id: int, length: int) -> _Edits:
        edits = await self._db.read(lambda db: word_lists.edits(db, edits_id))
        added = frozenset(word for word in edits.added if len(word) == length)
        return _Edits(added, frozenset(edits.blocked))
