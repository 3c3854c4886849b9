"""Posting a screen that has a picture."""

from collections.abc import Callable
from functools import partial

import discord

from cogs.delivery.attempt import Attempt
from cogs.framework.obstacles import UPLOADS_LIMITED
from cogs.ui.screen import Screen


async def send_drawn(attempt: Attempt, channel_id: int, draw: Callable[..., Screen]) -> None:
    """`draw` takes the language, and `text_only` where Discord refuses files."""
    in_background = partial(attempt.runtime.workers.in_background, attempt.guild.id)
    try:
        await attempt.send(channel_id, await in_background(draw, attempt.language))
    except discord.HTTPException as error:
        if error.code != UPLOADS_LIMITED:
            raise
        attempt.bot.obstacles.note(attempt.guild.id, error)
        as_text = partial(draw, text_only=True)
        await attempt.send(channel_id, await in_background(as_text, attempt.language))
