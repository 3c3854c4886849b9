"""What every service needs."""

from collections.abc import Callable
from datetime import time

from bot.runtime.cooldowns import Cooldowns
from bot.runtime.lexicon_cache import LexiconCache
from bot.runtime.workers import Workers
from bot.runtime.workshop import Workshop
from bot.storage.database import Database
from bot.storage.location import Location
from bot.storage.shards import ALL, Shards
from bot.storage.tables import guilds

SHARED_TIME = time(8)


class Runtime:
    def __init__(
        self,
        database: Location,
        now: Callable[[], float],
        shared_time: time = SHARED_TIME,
        shards: Shards = ALL,
    ) -> None:
        self.now = now
        """Unix seconds. Call it on the event loop, never inside a database job."""
        self.shared_time = shared_time
        """When the shared day turns, in UTC."""
        self.db = Database(database, shards)
        self.workers = Workers()
        self.cooldowns = Cooldowns()
        self.lexicons = LexiconCache(self.db, self.workers)
        self.workshop = Workshop(self.lexicons, self.workers)
        self.server_languages: dict[int, str] = {}
        """Of the servers that have set one. In memory, as every answer needs it."""

    async def open(self) -> None:
        await self.db.open()
        self.server_languages = await self.db.read(guilds.languages)
        await self.lexicons.open()

    async def close(self) -> None:
        self.workers.close()
        await self.workshop.close()
        await self.db.close()
