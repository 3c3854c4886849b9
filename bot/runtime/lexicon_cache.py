"""Lexicons, loaded one word length at a time and shared between servers in a bounded cache."""

import asyncio
from functools import cache, partial
from operator import attrgetter
from weakref import WeakValueDictionary

from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import EditedLexicon, Lexicon
from bot.runtime.kept_lexicons import KeptLexicons, Shelf
from bot.runtime.workers import Workers
from bot.runtime.workshop_jobs import Words
from bot.storage.connection import Connection
from bot.storage.database import Database
from bot.storage.tables import revisions, series, word_lists
from bot.storage.tables.puzzles import StoredPuzzle
from bot.storage.tables.revisions import Revision
from bot.storage.tables.word_lists import LexiconKey
from bot.words.bundled import DEFAULT_LANGUAGE, bundled, bundled_for
from bot.words.edits import Edits
from bot.words.packing import PackedList, pack, unpack_shelf

WORD_CACHE_MIB = 16
"""For servers' own lists and edits. What most servers play on is kept besides."""
_USUAL_LENGTHS = {
    n for game in GAMES.values() for band in game.bands.values() for n in band.lengths
}


@cache
def _packed(code: str) -> PackedList:
    return pack(bundled(code))


class LexiconCache:
    def __init__(self, db: Database, workers: Workers, most_mib: int) -> None:
        self._db, self._workers, self._most_bytes = db, workers, most_mib * 2**20
        self._cache = KeptLexicons()
        # One that was evicted while a job still holds it must not be loaded a second time.
        self._alive: WeakValueDictionary[Shelf, Lexicon] = WeakValueDictionary()
        self._loading: dict[Shelf, asyncio.Task[Lexicon]] = {}
        self._fetching: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._bundled_ids: dict[str, int] = {}

    async def open(self) -> None:
        for language in (DEFAULT_LANGUAGE, *await self._db.read(series.languages)):
            await self.install(language)

    async def install(self, language: str | None) -> None:
        """Store a language's bundled list. Call it before any series takes up that language."""
        code = bundled_for(language)
        if code not in self._bundled_ids:
            packed = await self._workers.in_thread(code, _packed, code)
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
        return self._alive.get((puzzle.lexicon_key, len(puzzle.start)))

    async def lexicon_of(self, puzzle: StoredPuzzle) -> Lexicon:
        """A server's side puzzles may come from dozens of lists, which it loads one at a time."""
        lexicon_key, length = puzzle.lexicon_key, len(puzzle.start)
        shared = (LexiconKey(lexicon_key.list_id), length)
        is_bundled = lexicon_key.list_id in self._bundled_ids.values()
        if puzzle.mode.scheduled or is_bundled or shared in self._cache:
            return await self.lexicon(lexicon_key, length)
        async with self._fetching.setdefault(puzzle.series_id, asyncio.Lock()):
            if shared not in self._cache:
                # Its waiting jobs keep their lexicons in memory, evicted or not.
                await self._workers.caught_up(puzzle.series_id)
            return await self.lexicon(lexicon_key, length)

    async def lexicon(self, lexicon_key: LexiconKey, length: int) -> Lexicon:
        key = (lexicon_key, length)
        if lexicon := self._cache.get(key):
            return lexicon
        if key not in self._loading:
            self._loading[key] = asyncio.create_task(self._load(lexicon_key, length))
            self._loading[key].add_done_callback(lambda _: self._loading.pop(key))
        return await asyncio.shield(self._loading[key])

    async def words(self, shelf: Shelf) -> Words:
        """For the workshop to make a lexicon of its own from."""
        key, length = shelf
        return await self._db.read(
            lambda db: Words(
                word_lists.shelf(db, key.list_id, length),
                word_lists.spelling(db, key.list_id),
                word_lists.edits(db, key.edits_id),
                self._is_lasting(shelf),
            )
        )

    def _is_lasting(self, shelf: Shelf) -> bool:
        """English, and the other bundled lists at the lengths that dailies have by default."""
        list_id, length = shelf[0].list_id, shelf[1]
        is_usual = length in _USUAL_LENGTHS and list_id in self._bundled_ids.values()
        return is_usual or list_id == self.bundled_id

    async def check_density(self, guild_id: int, list_id: int, edits: Edits) -> None:
        """Refuses edits that would take a list past the limit on links."""
        for length in sorted(set(map(len, edits.added))):
            shared = await self.lexicon(LexiconKey(list_id), length)
            edited = EditedLexicon(shared, edits.added, edits.blocked)
            await self._workers.in_thread(guild_id, attrgetter("graph"), edited)

    async def _load(self, lexicon_key: LexiconKey, length: int) -> Lexicon:
        plain = LexiconKey(lexicon_key.list_id)
        shared = await self.lexicon(plain, length) if lexicon_key.edits_id else None
        lexicon = self._alive.get((lexicon_key, length)) or await self._read(
            lexicon_key, length, shared
        )
        lexicon.on_growth = partial(asyncio.get_running_loop().call_soon_threadsafe, self._evict)
        shelf = lexicon_key, length
        self._alive[shelf] = lexicon
        self._cache.add(shelf, lexicon, lasting=self._is_lasting(shelf))
        self._evict()
        return lexicon

    async def _read(self, lexicon_key: LexiconKey, length: int, shared: Lexicon | None) -> Lexicon:
        if shared:
            edits = await self._db.read(lambda db: word_lists.edits(db, lexicon_key.edits_id))
            return EditedLexicon(shared, edits.added, edits.blocked)
        list_id = lexicon_key.list_id
        self._evict(keep_newest=False)  # Or two outsize lists would be in memory at once.
        shelf, spelling = await self._db.read(
            lambda db: (word_lists.shelf(db, list_id, length), word_lists.spelling(db, list_id))
        )
        # In the list's own line: servers share a load, so it must not wait behind any one of them.
        return await self._workers.in_thread(
            lexicon_key, lambda: Lexicon(unpack_shelf(shelf, spelling), length)
        )

    @property
    def cached_bytes(self) -> int:
        return self._cache.bytes

    def _evict(self, *, keep_newest: bool = True) -> None:
        self._cache.evict(self._most_bytes, keep_newest=keep_newest)
