"""The morning recap."""

from functools import partial

from bot.core.days.subjects import PostRecap
from bot.core.posting import recap
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt
from cogs.framework.delivery.pictures import send_drawn
from cogs.posting import recap as screens


async def post(attempt: Attempt, subject: PostRecap) -> None:
    channel_id = attempt.puzzle_channel()
    if found := await recap.of_day(attempt.runtime, attempt.guild.id, subject.number):
        extras = await screens.extras_of(attempt.runtime, found)
        if found.players or extras.fields:
            await send_drawn(attempt, channel_id, partial(screens.recap, found, extras))


def connect() -> None:
    handlers.add(PostRecap, post)
