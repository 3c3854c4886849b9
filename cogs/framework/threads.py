"""Acting in a thread, which Discord archives once it has been quiet for a while."""

from collections.abc import Awaitable, Callable

import discord

from cogs.framework.bot_base import BotBase

ARCHIVED = 50083


async def reopening(
    bot: BotBase, channel_id: int, request: Callable[[], Awaitable[object]]
) -> None:
    """Never unlocks one: a moderator meant that."""
    try:
        await request()
    except discord.HTTPException as error:
        if error.code != ARCHIVED:
            raise
        await bot.rate_limiter.pace()
        thread = await bot.fetch_channel(channel_id)
        if not isinstance(thread, discord.Thread) or thread.locked:
            raise
        await bot.rate_limiter.pace()
        await thread.edit(archived=False)
        await bot.rate_limiter.pace()
        await request()
