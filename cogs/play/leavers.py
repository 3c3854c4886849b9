"""Asking Discord who has left a server, as there is no member cache."""

import discord

from bot.core.play import followers
from bot.core.play.followers import FindLeavers
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt, trouble_of

UNKNOWN_MEMBER = 10007


async def find(attempt: Attempt, subject: FindLeavers) -> None:
    runtime, guild_id = attempt.runtime, attempt.guild.id
    for user_id in await followers.to_check(runtime, guild_id):
        await followers.record_check(
            runtime, guild_id, user_id, left=await has_left(attempt, user_id)
        )
    await followers.ask_about_the_rest(runtime, guild_id)


async def has_left(attempt: Attempt, user_id: int) -> bool:
    await attempt.sender.pace()
    try:
        await attempt.bot.http.get_member(attempt.server.id, user_id)
    except discord.HTTPException as error:
        if not trouble_of(error).is_lasting:
            raise
        return error.code == UNKNOWN_MEMBER
    return False


def connect() -> None:
    handlers.add(FindLeavers, find)
