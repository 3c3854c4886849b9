"""The end of a season."""

import discord

from bot.services.rankings import seasons
from bot.storage.subjects import AnnounceSeason
from cogs.delivery.attempt import Attempt, trouble_of
from cogs.ui import tables

_UNKNOWN_MEMBER = 10007
# The day's post waits behind this, and hundreds may tie for a short month.
_MOST_LOOKED_UP = 20


async def pass_over_leavers(attempt: Attempt) -> None:
    for _ in range(_MOST_LOOKED_UP):
        if not (champion := await seasons.unconfirmed_champion(attempt.runtime, attempt.guild.id)):
            return
        await seasons.confirm(
            attempt.runtime, champion, present=not await _has_left(attempt, champion.user_id)
        )


async def _has_left(attempt: Attempt, user_id: int) -> bool:
    await attempt.sender.pace()
    try:
        await attempt.bot.http.get_member(attempt.server.id, user_id)
    except discord.HTTPException as error:
        if not trouble_of(error).is_lasting:
            raise
        return error.code == _UNKNOWN_MEMBER
    return False


async def announce(attempt: Attempt, subject: AnnounceSeason) -> None:
    await pass_over_leavers(attempt)
    if finale := await seasons.finale(attempt.runtime, attempt.guild.id, subject.month):
        await attempt.send(attempt.puzzle_channel(), tables.finale(finale))
