"""The button with which a person turns tiles off or on, wherever they play."""

import asyncio
from contextlib import suppress

from bot.core.servers import plain_text
from bot.db.errors import OutageError
from bot.db.events import PreferenceChanged, Reconnected
from bot.i18n import Message
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog, action
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Button, button

_RELOAD_EVERY = 60


def plain_text_button(reply: Reply, puzzle_id: int) -> Button:
    if reply.user.id in reply.bot.tiles.plain_text:
        # Translators: a button that brings back the pictures of letters.
        return button(Message("Tiles"), "plain", puzzle_id, 0)
    # Translators: a button that shows boards as text, without pictures of letters.
    return button(Message("Plain text"), "plain", puzzle_id, 1)


class PlainText(BaseCog):
    """Who has chosen it is kept in memory, as every answer needs to know."""

    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        self._reloading: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    async def cog_load(self) -> None:
        self.runtime.db.listen(PreferenceChanged, self._on_change)
        self.runtime.db.listen(Reconnected, self._on_change)
        await self._load()
        self._reload_later()

    async def cog_unload(self) -> None:
        for each in (self._timer, self._reloading):
            if each:
                each.cancel()

    async def _load(self) -> None:
        self.bot.tiles.plain_text = await self.runtime.db.read(plain_text.everyone)

    def _reload_later(self) -> None:
        """On SQLite, no event tells of an erasure from the command line."""
        if self._timer:
            self._timer.cancel()
        if self.bot.tiles.plain_text:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(_RELOAD_EVERY, self._on_change, None)

    def _on_change(self, _: object) -> None:
        async def reload() -> None:
            with suppress(OutageError):  # It will reconnect.
                await self._load()
            self._reload_later()

        if self._reloading:
            self._reloading.cancel()
        self._reloading = asyncio.create_task(reload())

    @action("plain")
    async def choose(self, reply: Reply, puzzle_id: str, chosen: str) -> None:
        user_id = reply.user.id
        change = plain_text.choose if chosen == "1" else plain_text.forget
        await self.runtime.db.write(lambda db: change(db, user_id), only=user_id)
        await self._load()
        await self.bot.actions["board"](reply, puzzle_id)
