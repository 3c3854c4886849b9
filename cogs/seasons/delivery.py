"""The end of a season."""

from bot.features.seasons import seasons
from bot.features.seasons.subjects import AnnounceSeason
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt
from cogs.play.leavers import has_left
from cogs.results import tables

# The day's post waits behind this, and hundreds may tie for a short month.
_MOST_LOOKED_UP = 20


async def pass_over_leavers(attempt: Attempt) -> None:
    for _ in range(_MOST_LOOKED_UP):
        if not (champion := await seasons.unconfirmed_champion(attempt.runtime, attempt.guild.id)):
            return
        await seasons.confirm(
            attempt.runtime, champion, present=not await has_left(attempt, champion.user_id)
        )


async def announce(attempt: Attempt, subject: AnnounceSeason) -> None:
    await pass_over_leavers(attempt)
    if finale := await seasons.finale(attempt.runtime, attempt.guild.id, subject.month):
        await attempt.send(attempt.puzzle_channel(), tables.finale(finale))


def connect() -> None:
    handlers.add(AnnounceSeason, announce)
