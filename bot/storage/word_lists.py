"""Immutable word lists and edits, stored once by content."""

import hashlib
from dataclasses import dataclass

from bot.storage.database import Connection
from bot.storage.table import NEW, Table, column
from bot.words.edits import Edits
from bot.words.packing import PackedList, unpack_spelling
from bot.words.spelling import Spelling


@dataclass(frozen=True)
class Version:
    """Everything that decides which words count. It never changes."""

    list_id: int
    edits_id: int | None = None


@dataclass(frozen=True)
class _ListRow:
    id: int
    digest: str
    spelling: str
    size: int


@dataclass(frozen=True)
class _EditsRow:
    id: int
    digest: str
    added: str
    blocked: str


_lists = Table("word_lists", _ListRow, "id")
_edits = Table("edits", _EditsRow, "id")


def store_list(db: Connection, packed: PackedList) -> int:
    if known := _lists.first(db, "digest = ?", packed.digest):
        return known.id
    list_id = _lists.add(db, _ListRow(NEW, packed.digest, packed.spelling, packed.size)).id
    shelves = [(list_id, length, words) for length, words in packed.shelves.items()]
    db.executemany("INSERT INTO shelves VALUES (?, ?, ?)", shelves)
    return list_id


def store_edits(db: Connection, edits: Edits) -> int | None:
    if not edits:
        return None
    added, blocked = " ".join(sorted(edits.added)), " ".join(sorted(edits.blocked))
    digest = hashlib.sha256(f"{added}\n{blocked}".encode()).hexdigest()
    known = _edits.first(db, "digest = ?", digest)
    return (known or _edits.add(db, _EditsRow(NEW, digest, added, blocked))).id


def all_ids(db: Connection) -> list[int]:
    return column(db, "SELECT id FROM word_lists ORDER BY id")


def spelling(db: Connection, list_id: int) -> Spelling:
    return unpack_spelling(_lists.where(db, "id = ?", list_id)[0].spelling)


def size(db: Connection, list_id: int) -> int:
    return _lists.where(db, "id = ?", list_id)[0].size


def shelf(db: Connection, list_id: int, length: int) -> bytes | None:
    query = "SELECT words FROM shelves WHERE list_id = ? AND length = ?"
    return next(iter(column(db, query, list_id, length)), None)


def edits(db: Connection, edits_id: int | None) -> Edits:
    if edits_id is None:
        return Edits()
    (row,) = _edits.where(db, "id = ?", edits_id)
    return Edits(frozenset(row.added.split()), frozenset(row.blocked.split()))


def drop_unused(db: Connection, bundled_id: int) -> None:
    db.execute(
        """DELETE FROM word_lists WHERE id != ?
        AND NOT EXISTS (SELECT 1 FROM revisions WHERE list_id = word_lists.id)
        AND NOT EXISTS (SELECT 1 FROM uploads WHERE list_id = word_lists.id)
        AND NOT EXISTS (SELECT 1 FROM puzzles WHERE list_id = word_lists.id)""",
        (bundled_id,),
    )
    db.execute(
        """DELETE FROM edits WHERE NOT EXISTS (SELECT 1 FROM revisions WHERE edits_id = edits.id)
        AND NOT EXISTS (SELECT 1 FROM puzzles WHERE edits_id = edits.id)"""
    )
