"""Asking Discord what stands in a server's way, for its moderators."""

import asyncio
from collections.abc import Awaitable
from typing import NamedTuple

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


class Health(NamedTuple):
    fault: Text | None
    """What stops the daily post."""
    warnings: list[Text]
    deleted: Day | None
    """The open day, if its post is gone."""
    roles_to_make: list[GivenRole]


async def examine(reply: Reply, overview: Overview) -> Health:
    guild, day, runtime = overview.guild, overview.day, reply.bot.runtime
    fault = (
        why_cant_post(reply.guild, guild.channel_id) or reply.bot.rate_limiter.cause or guild.fault
    )
    gone = not fault and day and overview.now < day.closes_at and await is_deleted(reply.bot, day)
    needed = [each for found in roles_needed(runtime, guild.id) for each in await found]
    return Health(
        fault,
        [*lesser_problems(reply, guild), *await stored_warnings(runtime, guild.id)],
        day if gone else None,
        list(dict.fromkeys([*roles.unusable(reply.guild, guild), *needed])),
    )


async def stored_warnings(runtime: Runtime, guild_id: int) -> list[Text]:
    return [each for found in await asyncio.gather(*warnings(runtime, guild_id)) for each in found]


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
