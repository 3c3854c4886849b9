"""The morning recap."""

from functools import partial

from bot.services.daily import recap
from bot.storage.subjects import PostRecap
from cogs.delivery.attempt import Attempt
from cogs.delivery.pictures import send_drawn
from cogs.ui import recap as screens


async def post(attempt: Attempt, subject: PostRecap) -> None:
    channel_id = attempt.puzzle_channel()
    if found := await recap.of_day(attempt.runtime, attempt.guild.id, subject.number):
        await send_drawn(attempt, channel_id, partial(screens.recap, found))
