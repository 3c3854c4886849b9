"""Checks of reaching the operator in private."""

import discord

from bot.cli.selftest import samples
from bot.cli.selftest.report import Failed, NotTried, require
from bot.cli.selftest.trial import Trial
from bot.i18n import ENGLISH, listed, render
from cogs.framework.permissions import missing
from cogs.rooms.commands import make_room
from cogs.rooms.diagnosis import FOR_THE_ROOM, TO_STOP_INVITES


async def private_thread(trial: Trial, operator: int) -> str:
    channel = trial.channel
    if channel.is_news():
        raise NotTried("an announcement channel can't have one.")
    # Without Manage Threads, the thread couldn't be deleted afterwards.
    if lacking := missing(channel, FOR_THE_ROOM | TO_STOP_INVITES):
        raise NotTried(f"the bot lacks {render(listed(lacking, len(lacking)), ENGLISH)}.")
    if channel.guild.me.guild_permissions.administrator:
        raise NotTried("the bot is an Administrator. Give it only its invite's permissions.")
    thread = await trial.make(make_room(channel, samples.TITLE))
    require(thread.is_private(), "The thread is public.")
    require(not thread.invitable, "The thread's members can invite others.")
    await thread.add_user(discord.Object(operator))
    try:
        await thread.fetch_member(operator)
    except discord.NotFound:
        raise Failed("The operator was added to a thread, but isn't in it.") from None
    return "A private thread was made, and the operator is its first member."


async def dm(trial: Trial, operator: int) -> str:
    channel = await trial.bot.create_dm(discord.Object(operator))
    await trial.send(samples.post("A DM, which will be deleted shortly."), to=channel.id)
    return "The operator was sent a DM."
