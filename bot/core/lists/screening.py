"""Keeps coarse words out of the future puzzles of lists that an earlier release stored."""

import asyncio
from functools import partial

from bot.core.lists import word_lists
from bot.db import metadata
from bot.db.connection import Connection
from bot.db.database import Database
from bot.db.table import column
from bot.words.coarse import CoarseWords
from bot.words.packing import PackedList, pack_lengths, unpack_length
from bot.words.spelling import Spelling

_SCREENED = "lists_screened"


async def screen_stored_lists(db: Database) -> None:
    """Servers move to a screened copy. Puzzles keep the list that they were made with."""
    if await db.read(partial(metadata.recall, name=_SCREENED)):
        return
    for list_id in await db.read(_uploaded):
        if stored := await db.read(partial(_contents, list_id=list_id)):
            packed = await asyncio.to_thread(_screened, *stored)
            await db.write(partial(_move, list_id=list_id, packed=packed))
    await db.write(partial(metadata.remember, name=_SCREENED, value="1"))


def _uploaded(db: Connection) -> list[int]:
    query = "SELECT list_id FROM revisions WHERE list_id > 0 UNION SELECT list_id FROM uploads"
    return column(db, query)


def _contents(db: Connection, list_id: int) -> tuple[Spelling, list[tuple[int, bytes]]] | None:
    """None if another process has screened and dropped it meanwhile."""
    query = "SELECT length, words FROM packed_words WHERE list_id = ? ORDER BY length"
    rows = db.execute(query, (list_id,)).fetchall()
    return (word_lists.spelling(db, list_id), rows) if rows else None


def _screened(spelling: Spelling, rows: list[tuple[int, bytes]]) -> PackedList:
    lengths = (unpack_length(words, spelling, length) for length, words in rows)
    return pack_lengths(map(CoarseWords(spelling).kept_out_of, lengths), spelling)


def _move(db: Connection, list_id: int, packed: PackedList) -> None:
    if (copy := word_lists.store_list(db, packed)) != list_id:
        ids = (copy, list_id)
        db.execute("UPDATE word_lists SET screened_id = ? WHERE id = ?", ids)
        db.execute("UPDATE revisions SET list_id = ? WHERE list_id = ?", ids)
        db.execute("UPDATE uploads SET list_id = ? WHERE list_id = ?", ids)
