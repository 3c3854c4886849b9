"""Checks of logging in."""

from contextlib import suppress

import discord

from bot import __version__
from bot.cli.selftest.report import Failed, NotTried, require
from bot.cli.selftest.trial import Trial
from bot.errors import OperatorError
from bot.i18n import ENGLISH
from cogs.framework.limits.logins import FEW, NEVER_USED
from cogs.framework.permissions import why_cant_post

_HIDDEN_KINDS = {
    "text": discord.TextChannel,
    "voice": discord.VoiceChannel,
    "forum": discord.ForumChannel,
}


async def logins_left(trial: Trial) -> str:
    recommended, _, limits = await trial.bot.http.get_bot_gateway()
    trial.shards, left = trial.bot.settings.shards or recommended, limits["remaining"]
    trial.may_log_in = left > NEVER_USED
    detail = f"{left:,} of today's {limits['total']:,} are left."
    require(left >= FEW, f"Only {detail} Something may be restarting the bot again and again.")
    return detail


async def login(trial: Trial) -> str:
    if not trial.may_log_in:
        raise NotTried("Discord resets a token that uses up its logins.")
    await trial.bot.connect_to(trial.guild_id, trial.shards)
    guild = trial.bot.get_guild(trial.guild_id)
    if not guild or guild.unavailable:
        raise Failed("The server didn't arrive on the gateway, or couldn't be read.")
    if cause := why_cant_post(guild, trial.channel_id):
        raise OperatorError(cause.render(ENGLISH))
    return f"Doublets {__version__} logged in, with discord.py {discord.__version__}."


async def hidden_channels(trial: Trial) -> str:
    guild = trial.channel.guild
    hidden = [each for each in guild.channels if not each.permissions_for(guild.me).view_channel]
    absent = []
    for name, kind in _HIDDEN_KINDS.items():
        if not (found := next((each for each in hidden if isinstance(each, kind)), None)):
            absent.append(name)
            continue
        with suppress(discord.Forbidden):
            await trial.bot.http.get_channel(found.id)
            raise Failed(f"The bot takes a {name} channel for hidden, but Discord lets it in.")
    if absent:
        raise NotTried(
            f"no {' or '.join(absent)} channel is hidden from the bot. Hide one of each."
        )
    return "Hidden text, voice and forum channels were read, and known to be hidden."


async def via_header(trial: Trial) -> str:
    seen = trial.bot.had_via
    require(
        seen and all(seen),
        f"{seen.count(False)} of {len(seen)} responses had none, so the bot would take a rate "
        "limit for a ban. A proxy may be removing it.",
    )
    return f"All {len(seen)} responses had it."
