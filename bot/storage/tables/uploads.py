"""Uploaded lists whose preview awaits Use or Cancel."""

from dataclasses import dataclass

from bot.storage.database import Connection
from bot.storage.table import Table


@dataclass(frozen=True)
class Upload:
    id: int
    guild_id: int
    name: str
    list_id: int
    made_at: float
    options: str | None = None


table = Table("uploads", Upload, "id")


def keep_latest(db: Connection, guild_id: int, most: int) -> None:
    for upload in table.where(db, "guild_id = ? ORDER BY id DESC", guild_id)[most:]:
        table.delete(db, upload)
