"""Telling the channel what a moderator has put right."""

from bot.services.daily import corrections
from bot.services.rankings import seasons
from cogs.delivery.attempt import Errand
from cogs.delivery.handlers.seasons import pass_over_leavers
from cogs.ui import corrections as screens


async def tell_of_replacement(errand: Errand) -> None:
    if found := await corrections.replacement(errand.core, errand.number):
        await errand.send(errand.puzzle_channel(), screens.replaced(*found))


async def tell_of_new_title(errand: Errand) -> None:
    await pass_over_leavers(errand)
    month = errand.delivery.subject
    titles = await seasons.past_champions(errand.core, errand.guild.id)
    title = next((each for each in titles if each.month == month), None)
    await errand.send(errand.puzzle_channel(), screens.retitled(month, title))
