"""What every service needs."""

from collections.abc import Callable
from pathlib import Path

from bot.runtime.lexicon_cache import Library
from bot.runtime.workers import Workers
from bot.storage.database import Database


class Core:
    def __init__(self, database: Path, now: Callable[[], float]) -> None:
        self.now = now
        """Unix seconds. Call it on the event loop, never inside a database job."""
        self.db = Database(database)
        self.workers = Workers()
        self.library = Library(self.db, self.workers)

    async def open(self) -> None:
        await self.db.open()
        await self.library.open()

    async def close(self) -> None:
        self.workers.close()
        await self.db.close()
