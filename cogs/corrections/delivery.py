"""Telling the channel what a moderator has put right."""

from bot.features.corrections import corrections
from bot.features.corrections.corrections import AnnounceReplacement
from bot.features.seasons import seasons
from bot.features.seasons.subjects import AnnounceNewTitle
from cogs.corrections import screens
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt
from cogs.posting import posts
from cogs.seasons.delivery import pass_over_leavers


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


def connect() -> None:
    handlers.add(AnnounceReplacement, tell_of_replacement)
    handlers.add(AnnounceNewTitle, tell_of_new_title)
