"""Uploaded lists whose preview awaits Use or Cancel."""

from dataclasses import dataclass

from bot.db.connection import Connection
from bot.db.table import Table


@dataclass(frozen=True)
class Upload:
    id: int
    guild_id: int
    name: str
    list_id: int
    made_at: float
    options: str | None = None


_table = Table("uploads", Upload, "id")


def keep_latest(db: Connection, guild_id: int, most: int) -> None:
    for upload in _table.where(db, "guild_id = ? ORDER BY id DESC", guild_id)[most:]:
        _table.delete(db, upload)


def find(db: Connection, upload_id: int) -> Upload | None:
    return _table.get(db, upload_id)


def add(db: Connection, upload: Upload) -> Upload:
    return _table.add(db, upload)


def remove(db: Connection, upload: Upload) -> None:
    _table.delete(db, upload)


def drop_unanswered(db: Connection, made_before: float) -> None:
    db.execute("DELETE FROM uploads WHERE made_at < ?", (made_before,))
