"""Deleting what the self-test made, even where Discord's answer was lost."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from functools import partial

import discord

from bot.cli.selftest import samples, tiles
from bot.cli.selftest.posts import components_of
from bot.cli.selftest.report import Failed, describe
from bot.cli.selftest.trial import Trial

SECONDS_TO_LAND = 5
SECONDS_TO_DELETE = 40
# Covers a clock that differs from Discord's.
_LOOK_BACK = 300


async def cleanup(trial: Trial) -> str:
    if trial.in_flight:
        for task in (await asyncio.wait(trial.in_flight, timeout=SECONDS_TO_LAND))[1]:
            task.cancel()
    _find_threads(trial)
    places = trial.posted_in | {trial.channel_id}
    searches = [partial(_find_tiles, trial), *(partial(_find_posts, trial, id) for id in places)]
    errors = await _try_all(searches)
    errors += await _try_all([*trial.to_delete.values()])
    if errors:
        raise Failed(
            f"Something may be left. Delete the self-test's posts and thread, and any emoji in "
            f"the portal whose name begins {tiles.PREFIX}. {describe(errors[0])}"
        )
    return "Everything that the self-test made is deleted."


async def _try_all(steps: Sequence[Callable[[], Awaitable[object]]]) -> list[Exception]:
    """Side by side, so that one that hangs holds up no other. What is gone already is no error."""
    timed = (asyncio.wait_for(step(), SECONDS_TO_DELETE) for step in steps)
    outcomes = await asyncio.gather(*timed, return_exceptions=True)
    errors = (each for each in outcomes if isinstance(each, Exception))
    return [each for each in errors if not isinstance(each, discord.NotFound)]


def _find_threads(trial: Trial) -> None:
    guild = trial.bot.get_guild(trial.guild_id)
    for each in guild.threads if guild else ():
        if each.name == samples.TITLE and each.owner_id == each.guild.me.id:
            trial.to_delete[each.id] = each.delete


async def _find_tiles(trial: Trial) -> None:
    for each in await trial.bot.fetch_application_emojis():
        if each.name.startswith(tiles.PREFIX):
            trial.to_delete[each.id] = each.delete


async def _find_posts(trial: Trial, channel_id: int) -> None:
    since = datetime.fromtimestamp(trial.began_at - _LOOK_BACK, UTC)
    history = trial.bot.get_partial_messageable(channel_id).history(after=since, limit=1000)
    async for each in history:
        is_ours = f"'custom_id': '{samples.ACTION}:" in repr(components_of(each))
        if is_ours and each.author == trial.bot.user:
            trial.to_delete[each.id] = each.delete
