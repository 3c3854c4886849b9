"""What every service needs."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import time

from bot.core.cooldowns import Cooldowns
from bot.core.lists.lexicons import Lexicons
from bot.core.lists.screening import screen_stored_lists
from bot.db.connection import Connection
from bot.db.database import Database
from bot.db.errors import OutageError
from bot.db.events import Reconnected
from bot.db.location import Location
from bot.db.shards import ALL, Shards
from bot.db.table import column
from bot.words.bundled import DEFAULT_LANGUAGE
from bot.workers.workers import Workers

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
        """When the shared day begins, in UTC."""
        self.db = Database(database, shards)
        self.workers = Workers()
        self.cooldowns = Cooldowns()
        self.lexicons = Lexicons(self.db, self.workers)
        self.server_languages: dict[int, str] = {}
        """Of the servers that have set one. In memory, as every answer needs it."""
        self._catching_up: asyncio.Task[None] | None = None
        self.db.listen(Reconnected, self._on_reconnected)

    async def open(self) -> None:
        await self.db.open()
        await screen_stored_lists(self.db)
        await self._load_languages()

    async def _load_languages(self) -> None:
        # As a write, or it could undo a change that a moderator is making now.
        self.server_languages = await self.db.write(_server_languages)
        for language in (DEFAULT_LANGUAGE, *await self.db.read(_languages_in_use)):
            await self.lexicons.install(language)

    def _on_reconnected(self, _: Reconnected) -> None:
        """Another process may have held the shards meanwhile, or a commit gone unconfirmed."""

        async def catch_up() -> None:
            with suppress(OutageError):  # It will reconnect again.
                await self._load_languages()

        if self._catching_up:
            self._catching_up.cancel()
        self._catching_up = asyncio.create_task(catch_up())

    async def close(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()
        self.workers.close()
        await self.db.close()


def _server_languages(db: Connection) -> dict[int, str]:
    return dict(db.execute("SELECT id, language FROM guilds WHERE language IS NOT NULL"))


def _languages_in_use(db: Connection) -> list[str | None]:
    return column(db, "SELECT language FROM series UNION SELECT language FROM guilds")
