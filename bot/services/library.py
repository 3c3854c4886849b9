"""Lexicons, loaded one word length at a time and shared between servers in a bounded cache."""

import asyncio
from collections import OrderedDict
from functools import cache

from bot.puzzles.lexicon import EditedLexicon, Lexicon
from bot.services.workers import Workers
from bot.storage import revisions, word_lists
from bot.storage.database import Connection, Database
from bot.storage.puzzles import StoredPuzzle
from bot.storage.revisions import Revision
from bot.storage.word_lists import Version
from bot.words.bundled import bundled_english
from bot.words.packing import PackedList, pack, unpack_shelf

# A word with its links and lock distances takes about 400 bytes.
CACHED_WORDS = 300_000
_WEIGHT_OF_AN_ENTRY = 20
_WEIGHT_OF_AN_EDIT = 5


@cache
def _packed_english() -> PackedList:
    return pack(bundled_english())


class Library:
    def __init__(self, db: Database, workers: Workers) -> None:
        self._db, self._workers = db, workers
        self._cache: OrderedDict[tuple[Version, int], Lexicon] = OrderedDict()
        self._loading: dict[tuple[Version, int], asyncio.Task[Lexicon]] = {}
        self.bundled_id = 0

    async def open(self) -> None:
        packed = await self._workers.in_thread(None, _packed_english)
        self.bundled_id = await self._db.write(lambda db: word_lists.store_list(db, packed))

    def version_of(self, revision: Revision) -> Version:
        return Version(revision.list_id or self.bundled_id, revision.edits_id)

    def version_in_use(self, db: Connection, guild_id: int) -> Version:
        return self.version_of(revisions.current(db, guild_id))

    async def lexicon_of(self, puzzle: StoredPuzzle) -> Lexicon:
        return await self.lexicon(puzzle.version, len(puzzle.start))

    async def lexicon(self, version: Version, length: int) -> Lexicon:
        key = (version, length)
        if lexicon := self._cache.get(key):
            self._cache.move_to_end(key)
            self._cache.move_to_end((Version(version.list_id), length))
            return lexicon
        if key not in self._loading:
            self._loading[key] = asyncio.create_task(self._load(version, length))
            self._loading[key].add_done_callback(lambda _: self._loading.pop(key))
        return await asyncio.shield(self._loading[key])

    async def _load(self, version: Version, length: int) -> Lexicon:
        list_id = version.list_id
        lexicon: Lexicon
        if version.edits_id:
            edits = await self._db.read(lambda db: word_lists.edits(db, version.edits_id))
            shared = await self.lexicon(Version(list_id), length)
            lexicon = EditedLexicon(shared, edits.added, edits.blocked)
        else:
            shelf, spelling = await self._db.read(
                lambda db: (word_lists.shelf(db, list_id, length), word_lists.spelling(db, list_id))
            )
            shared = Lexicon(
                await self._workers.in_thread(None, unpack_shelf, shelf, spelling), length
            )
            lexicon = shared
        # A shared lexicon stays newer than the edits laid over it, so it is evicted after them.
        self._cache[version, length] = lexicon
        self._cache[Version(list_id), length] = shared
        self._cache.move_to_end((Version(list_id), length))
        weight = sum(map(_weight, self._cache.values()))
        while weight > CACHED_WORDS and len(self._cache) > 2:
            weight -= _weight(self._cache.popitem(last=False)[1])
        return lexicon


def _weight(lexicon: Lexicon) -> int:
    edits = len(lexicon.added) + len(lexicon.blocked)
    own_words = 0 if isinstance(lexicon, EditedLexicon) else len(lexicon.words.accepted)
    return _WEIGHT_OF_AN_ENTRY + _WEIGHT_OF_AN_EDIT * edits + own_words
