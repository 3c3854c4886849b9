"""Immutable sets of edits, stored once by content, each as its differences from an earlier one."""

import hashlib
from collections.abc import Set
from dataclasses import dataclass
from itertools import accumulate

from bot.db.connection import Connection
from bot.db.table import NEW, Table
from bot.words.edits import Edits

# What reading a chain of differences may cost, in characters, before it is cut in half.
LONGEST_CHAIN = 50_000
_COST_OF_A_ROW = 100


@dataclass(frozen=True)
class _Row:
    id: int
    digest: str
    added: str
    blocked: str
    cleared: str
    parent_id: int | None


_table = Table("edits", _Row, "id")


def _text(words: Set[str]) -> str:
    return " ".join(sorted(words))


def _chain(db: Connection, edits_id: int | None) -> list[_Row]:
    """A row after its ancestors. The first is whole."""
    return _table.where(
        db,
        """id IN (WITH RECURSIVE chain(id) AS
            (SELECT CAST(? AS BIGINT) UNION ALL SELECT parent_id FROM edits JOIN chain USING (id))
        SELECT id FROM chain) ORDER BY id""",
        edits_id,
    )


def _replayed(chain: list[_Row]) -> Edits:
    added: set[str] = set()
    blocked: set[str] = set()
    for row in chain:
        cleared = row.cleared.split()
        added.difference_update(cleared)
        blocked.difference_update(cleared)
        added.update(row.added.split())
        blocked.update(row.blocked.split())
    return Edits(frozenset(added), frozenset(blocked))


def get(db: Connection, edits_id: int | None) -> Edits:
    return _replayed(_chain(db, edits_id)) if edits_id else Edits()


def store(db: Connection, edits: Edits, parent_id: int | None = None) -> int | None:
    if not edits:
        return None
    digest = hashlib.sha256(f"{_text(edits.added)}\n{_text(edits.blocked)}".encode()).hexdigest()
    if known := _table.first(db, "digest = ?", digest):
        return known.id
    chain = _chain(db, parent_id)
    parent = _replayed(chain)
    added, blocked = edits.added - parent.added, edits.blocked - parent.blocked
    cleared = (parent.added - edits.added) | (parent.blocked - edits.blocked)
    row = _table.add(db, _Row(NEW, digest, _text(added), _text(blocked), _text(cleared), parent_id))
    _shorten(db, [*chain, row])
    return row.id


def _shorten(db: Connection, chain: list[_Row]) -> None:
    """Write out the middle row whole. At the tip, each rollback and edit would do it again."""
    sizes = (_COST_OF_A_ROW + len(row.added + row.blocked + row.cleared) for row in chain[1:])
    costs = list(accumulate(sizes, initial=0))
    if costs[-1] > LONGEST_CHAIN:
        middle = next(place for place, cost in enumerate(costs) if cost > LONGEST_CHAIN / 2)
        row, whole = chain[middle], _replayed(chain[: middle + 1])
        _table.put(db, _Row(row.id, row.digest, _text(whole.added), _text(whole.blocked), "", None))


def drop_unused(db: Connection) -> None:
    db.execute(
        """DELETE FROM edits WHERE id NOT IN (WITH RECURSIVE kept(id) AS (
            SELECT id FROM edits WHERE EXISTS (SELECT 1 FROM revisions WHERE edits_id = edits.id)
                OR EXISTS (SELECT 1 FROM puzzles WHERE edits_id = edits.id)
            UNION SELECT parent_id FROM edits JOIN kept USING (id) WHERE parent_id IS NOT NULL)
        SELECT id FROM kept)"""
    )
