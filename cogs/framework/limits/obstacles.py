"""Discord's refusals that have a cause worth naming, and which of them each server has met."""

from collections.abc import Callable

import discord

from bot.core.outbox import faults
from bot.i18n import Message, Phrase, Storable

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
        self._refusals: dict[int, dict[str, tuple[float, Phrase]]] = {}

    def note(self, guild_id: int | None, error: discord.HTTPException) -> Storable | None:
        """The cause, if it is a known one."""
        if guild_id and error.code in _REMEMBERED:
            self._met_at[guild_id, error.code] = self._now()
        return _CAUSES.get(error.code)

    def remember(self, guild_id: int, task: str, cause: Phrase) -> None:
        """Why the task last failed, until it is forgotten or a day has passed."""
        self._refusals.setdefault(guild_id, {})[task] = self._now(), cause

    def forget(self, guild_id: int, task: str) -> None:
        self._refusals.get(guild_id, {}).pop(task, None)

    def causes(self, guild_id: int) -> list[Phrase]:
        since = self._now() - _REMEMBERED_FOR
        met: list[Phrase] = [
            _CAUSES[code] for code in _REMEMBERED if self._met_at.get((guild_id, code), 0) > since
        ]
        refusals = sorted(self._refusals.get(guild_id, {}).items())
        met += [cause for _, (at, cause) in refusals if at > since]
        return [Message("Seen in the last day: {cause}", cause=cause) for cause in met]
