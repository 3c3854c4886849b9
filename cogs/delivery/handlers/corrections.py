"""Telling the channel what a moderator has put right."""

from bot.services.daily import corrections
from bot.services.rankings import seasons
from bot.storage.subjects import AnnounceNewTitle, AnnounceReplacement
from cogs.delivery.attempt import Attempt
from cogs.delivery.handlers.seasons import pass_over_leavers
from cogs.ui import corrections as screens
from cogs.ui import posts


async def tell_of_replacement(attempt: Attempt, subject: AnnounceReplacement) -> None:
    if found := await corrections.replacement(attempt.runtime, subject.puzzle_id):
        await attempt.send(attempt.puzzle_channel(), screens.replaced(*found))


async def tell_of_new_title(attempt: Attempt, subject: AnnounceNewTitle) -> None:
    await pass_over_leavers(attempt)
    month = subject.month
    titles = await seasons.past_champions(attempt.runtime, attempt.guild.id)
    title = next((each for each in titles if each.month == month), None)
    notice = screens.retitled(month, title)
    notice.rows.append([posts.PAST_CHAMPIONS])
    await attempt.send(attempt.puzzle_channel(), notice)
