"""What every service needs."""

from collections.abc import Callable
from pathlib import Path

from bot.runtime.cooldowns import Cooldowns
from bot.runtime.lexicon_cache import LexiconCache
from bot.runtime.workers import Workers
from bot.storage.database import Database


class Runtime:
    def __init__(self, database: Path, now: Callable[[], float]) -> None:
        self.now = now
        """Unix seconds. Call it on the event loop, never inside a database job."""
        self.db = Database(database)
        self.workers = Workers()
        self.cooldowns = Cooldowns()
        self.lexicons = LexiconCache(self.db, self.workers)

    async def open(self) -> None:
        await self.db.open()
        await self.lexicons.open()

    async def close(self) -> None:
        self.workers.close()
        await self.db.close()
