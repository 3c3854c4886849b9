"""Discord's refusals that have a cause worth naming, and which of them each server has met."""

from collections.abc import Callable

import discord

from bot.i18n import Message, Phrase, Storable
from bot.services.outbox import faults

NEEDS_2FA, UPLOADS_LIMITED = 60003, 400001
_AUTOMOD_BLOCKED = 200000
_CAUSES = {
    NEEDS_2FA: faults.NEEDS_2FA,
    UPLOADS_LIMITED: faults.UPLOADS_LIMITED,
    _AUTOMOD_BLOCKED: faults.AUTOMOD,
}
# Nothing tells the bot when these end. The daily's own fault covers AutoMod.
_REMEMBERED = (NEEDS_2FA, UPLOADS_LIMITED)
_REMEMBERED_FOR = 24 * 3600


class Obstacles:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._met_at: dict[tuple[int, int], float] = {}

    def note(self, guild_id: int | None, error: discord.HTTPException) -> Storable | None:
        """The cause, if it is a known one."""
        if guild_id and error.code in _REMEMBERED:
            self._met_at[guild_id, error.code] = self._now()
        return _CAUSES.get(error.code)

    def causes(self, guild_id: int) -> list[Phrase]:
        since = self._now() - _REMEMBERED_FOR
        met = (code for code in _REMEMBERED if self._met_at.get((guild_id, code), 0) > since)
        return [Message("Seen in the last day: {cause}", cause=_CAUSES[code]) for code in met]
