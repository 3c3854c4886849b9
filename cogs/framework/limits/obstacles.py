"""Discord's refusals that have a cause worth naming, and which of them each server has met."""

from collections.abc import Callable
from typing import Literal, get_args

import discord

from bot.core.outbox import faults
from bot.i18n import Message, Phrase, Storable

Feature = Literal["room", "thread"]

NEEDS_2FA, UPLOADS_LIMITED = 60003, 400001
_AUTOMOD_BLOCKED, _NO_ACCESS = 200000, 50001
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
        self._refusals: dict[tuple[int, Feature], tuple[float, Phrase]] = {}

    def note(self, guild_id: int | None, error: discord.HTTPException) -> Storable | None:
        """The cause, if it is a known one."""
        if guild_id and error.code in _REMEMBERED:
            self._met_at[guild_id, error.code] = self._now()
        return _CAUSES.get(error.code)

    def note_room(self, guild_id: int, error: discord.HTTPException) -> Phrase:
        """Why a player couldn't be let into the solvers' room."""
        if known := self.note(guild_id, error):
            return known
        cause = Message(
            "Discord refused to let a player into the solvers' room, with error {code}.",
            code=error.code or error.status,
        )
        if error.code == _NO_ACCESS:
            cause = Message(
                "Discord refused to let a player into the solvers' room, for lack of access "
                "(error 50001). We both need View Channel there, and I need Manage Threads."
            )
        self._refusals[guild_id, "room"] = self._now(), cause
        return cause

    def note_thread(self, guild_id: int, error: discord.HTTPException) -> None:
        cause = Message(
            "Discord refused to open the day's thread, with error {code}.",
            code=error.code or error.status,
        )
        self._refusals[guild_id, "thread"] = self._now(), cause

    def forget(self, guild_id: int, feature: Feature) -> None:
        self._refusals.pop((guild_id, feature), None)

    def causes(self, guild_id: int) -> list[Phrase]:
        since = self._now() - _REMEMBERED_FOR
        met: list[Phrase] = [
            _CAUSES[code] for code in _REMEMBERED if self._met_at.get((guild_id, code), 0) > since
        ]
        for feature in get_args(Feature):
            if (refusal := self._refusals.get((guild_id, feature))) and refusal[0] > since:
                met.append(refusal[1])
        return [Message("Seen in the last day: {cause}", cause=cause) for cause in met]
