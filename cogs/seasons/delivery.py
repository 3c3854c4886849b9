"""The end of a season."""

from bot.features.seasons import seasons
from bot.features.seasons.subjects import AnnounceNewTitle, AnnounceSeason
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt
from cogs.play.leavers import has_left
from cogs.seasons import screens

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
        await attempt.send(attempt.puzzle_channel(), screens.finale(finale))


async def tell_of_new_title(attempt: Attempt, subject: AnnounceNewTitle) -> None:
    await pass_over_leavers(attempt)
    month = subject.month
    titles = await seasons.past_champions(attempt.runtime, attempt.guild.id)
    title = next((each for each in titles if each.month == month), None)
    await attempt.send(attempt.puzzle_channel(), screens.retitled(month, title))


def connect() -> None:
    handlers.add(AnnounceSeason, announce)
    handlers.add(AnnounceNewTitle, tell_of_new_title)
