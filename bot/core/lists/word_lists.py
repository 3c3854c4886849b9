"""Immutable word lists and edits, stored once by content."""

import json
from dataclasses import dataclass

from bot.core.lists import edits as stored_edits
from bot.db import metadata
from bot.db.connection import Connection
from bot.db.table import NEW, Table, column
from bot.hooks import Hook
from bot.words.packing import PackedList, unpack_spelling
from bot.words.spelling import Spelling


@dataclass(frozen=True)
class LexiconKey:
    """Everything that decides which words count. It never changes."""

    list_id: int
    edits_id: int | None = None


@dataclass(frozen=True)
class _ListRow:
    id: int
    digest: str
    spelling: str
    size: int


_lists = Table("word_lists", _ListRow, "id")
wanted = Hook[[Connection], list[int]]()
"""The ids of lists to keep, though no revision or puzzle has them."""

edits, store_edits = stored_edits.get, stored_edits.store


def store_list(db: Connection, packed: PackedList) -> int:
    if known := _lists.first(db, "digest = ?", packed.digest):
        return known.id
    list_id = _lists.add(db, _ListRow(NEW, packed.digest, packed.spelling, packed.size)).id
    rows = [(list_id, length, words) for length, words in packed.by_length.items()]
    db.executemany("INSERT INTO packed_words VALUES (?, ?, ?)", rows)
    return list_id


def store_bundled(db: Connection, packed: PackedList) -> int:
    """It is never dropped as unused, since another process may be about to use it."""
    # Not shown: a key.
    metadata.remember(db, f"bundled {packed.digest}", packed.digest)
    return store_list(db, packed)


def all_ids(db: Connection) -> list[int]:
    return column(db, "SELECT id FROM word_lists ORDER BY id")


def spelling(db: Connection, list_id: int) -> Spelling:
    return unpack_spelling(_lists.where(db, "id = ?", list_id)[0].spelling)


def size(db: Connection, list_id: int) -> int:
    return _lists.where(db, "id = ?", list_id)[0].size


def packed_words(db: Connection, list_id: int, length: int) -> bytes | None:
    query = "SELECT words FROM packed_words WHERE list_id = ? AND length = ?"
    return next(iter(column(db, query, list_id, length)), None)


def drop_unused(db: Connection) -> None:
    db.execute(
        """DELETE FROM word_lists
        WHERE digest NOT IN (SELECT value FROM metadata WHERE name LIKE 'bundled %')
        AND NOT EXISTS (SELECT 1 FROM revisions WHERE list_id = word_lists.id)
        AND id NOT IN (SELECT value FROM json_each(?))
        AND NOT EXISTS (SELECT 1 FROM puzzles WHERE list_id = word_lists.id)""",
        (json.dumps([list_id for found in wanted(db) for list_id in found]),),
    )
    stored_edits.drop_unused(db)
