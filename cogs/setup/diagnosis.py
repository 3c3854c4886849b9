"""Asking Discord what stands in a server's way, for its moderators."""

import asyncio
from collections.abc import Awaitable

import discord

from bot.core.days.days import Day
from bot.core.runtime import Runtime
from bot.core.servers.guilds import Guild
from bot.core.servers.setting import GivenRole
from bot.core.setup.settings import Overview
from bot.hooks import Hook
from bot.i18n import Message, Text
from cogs.framework import roles
from cogs.framework.permissions import (
    FOR_THREADS,
    TO_DELETE_ANSWERS,
    TO_POST,
    missing,
    why_cant_post,
)
from cogs.framework.replies.reply import Reply

warnings = Hook[[Runtime, int], Awaitable[list[Text]]]()
"""What else a server's status should warn of. It may be asked by a process of other shards."""

roles_needed = Hook[[Runtime, int], Awaitable[list[GivenRole]]]()
"""Roles that a server has not set, and can no longer do without."""

channel_problem = Hook[[discord.abc.GuildChannel, Guild], Text | None]()
"""What something else that the server has turned on lacks in the puzzle channel."""


async def examine(reply: Reply, overview: Overview) -> tuple[Text | None, list[Text]]:
    """What stops the daily post, and the lesser problems."""
    guild, day = overview.guild, overview.day
    fault = (
        why_cant_post(reply.guild, guild.channel_id) or reply.bot.rate_limiter.cause or guild.fault
    )
    found = lesser_problems(reply, guild)
    if not fault and day and overview.now < day.closes_at and await is_deleted(reply.bot, day):
        found.append(
            Message(
                "The post of #{number} has been deleted. "
                "Run `/puzzles setup` with the same channel to bring it back.",
                number=day.number,
            )
        )
    return fault, [*found, *await stored_warnings(reply.bot.runtime, guild.id)]


async def stored_warnings(runtime: Runtime, guild_id: int) -> list[Text]:
    return [each for found in await asyncio.gather(*warnings(runtime, guild_id)) for each in found]


async def roles_to_offer(reply: Reply, guild: Guild) -> list[GivenRole]:
    needed = [each for found in roles_needed(reply.bot.runtime, guild.id) for each in await found]
    return [*roles.unusable(reply.guild, guild), *needed]


def lesser_problems(reply: Reply, guild: Guild) -> list[Text]:
    """What doesn't stop the daily post, but does stop something else."""
    server = reply.guild
    found: list[Text] = [*roles.problems(server, guild), *reply.bot.obstacles.causes(server.id)]
    if (channel := server.get_channel(guild.channel_id or 0)) and not missing(channel, TO_POST):
        if missing(channel, TO_DELETE_ANSWERS):
            found.append(Message("Without Manage Messages, I can't delete answers typed in chat."))
        if guild.threads and (lacking := missing(channel, FOR_THREADS)):
            found.append(
                Message("Daily threads need these permissions: {permissions}.", permissions=lacking)
            )
        found += filter(None, channel_problem(channel, guild))
    return found


async def is_deleted(bot: discord.Client, day: Day) -> bool:
    """False unless Discord says that the day's post is gone."""
    if not day.channel_id or not day.message_id:
        return False
    try:
        await bot.get_partial_messageable(day.channel_id).fetch_message(day.message_id)
    except discord.HTTPException as error:
        return isinstance(error, discord.NotFound)
    return False
