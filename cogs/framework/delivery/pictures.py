"""Posting a screen that has a picture."""

from collections.abc import Callable
from functools import partial

import discord

from cogs.framework.delivery.attempt import Attempt
from cogs.framework.limits.obstacles import UPLOADS_LIMITED
from cogs.framework.screens.drawing import drawn_by
from cogs.framework.screens.screen import Screen

# So many recaps at once, drawn on threads, would slow answers. For fewer, a process isn't worth
# its memory.
MANY_SERVERS = 100


async def send_drawn(attempt: Attempt, channel_id: int, compose: Callable[..., Screen]) -> None:
    """`compose` takes the language, and `text_only` where Discord refuses files."""
    runtime, guild_id = attempt.runtime, attempt.guild.id
    in_thread = partial(runtime.workers.in_background, guild_id)
    screen = await in_thread(compose, attempt.language)  # It may go through thousands of results.
    many = len(attempt.bot.guilds) >= MANY_SERVERS
    screen = await drawn_by(runtime.workers.draw_in_process if many else in_thread, screen)
    try:
        await attempt.send(channel_id, screen)
    except discord.HTTPException as error:
        if error.code != UPLOADS_LIMITED:
            raise
        attempt.bot.obstacles.note(guild_id, error)
        as_text = partial(compose, text_only=True)
        await attempt.send(channel_id, await in_thread(as_text, attempt.language))
