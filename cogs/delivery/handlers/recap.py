"""The morning recap."""

from functools import partial

import discord

from bot.services.daily import recap
from bot.storage.subjects import PostRecap
from cogs.delivery.attempt import Attempt
from cogs.framework.obstacles import UPLOADS_LIMITED
from cogs.ui import recap as screens


async def post(attempt: Attempt, subject: PostRecap) -> None:
    channel_id = attempt.puzzle_channel()
    if not (found := await recap.of_day(attempt.runtime, attempt.guild.id, subject.number)):
        return
    draw = partial(attempt.runtime.workers.in_background, attempt.guild.id)
    try:
        await attempt.send(channel_id, await draw(screens.recap, found, attempt.language))
    except discord.HTTPException as error:
        if error.code != UPLOADS_LIMITED:
            raise
        attempt.bot.obstacles.note(attempt.guild.id, error)
        as_text = partial(screens.recap, text_only=True)
        await attempt.send(channel_id, await draw(as_text, found, attempt.language))
