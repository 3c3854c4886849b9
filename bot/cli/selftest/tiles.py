"""Checks of tiles. They use emojis of their own, and never change the bot's."""

import asyncio
import secrets
import time

from bot.cli.selftest import samples
from bot.cli.selftest.report import require
from bot.cli.selftest.trial import Trial
from cogs.framework.screens.tiles import Style
from cogs.tiles.names import TILES
from cogs.tiles.picture import draw

PREFIX = "selftest_"
_TIMED = "EASTO"


async def _upload(trial: Trial, letter: str) -> str:
    name, image = PREFIX + secrets.token_hex(2), await asyncio.to_thread(draw, letter, Style.PLAIN)
    return str(await trial.make(trial.bot.create_application_emoji(name=name, image=image)))


async def tile(trial: Trial) -> str:
    markdown = trial.tile = await _upload(trial, "A")
    stored = await trial.as_stored(await trial.send(samples.post(f"A tile: {markdown}")))
    shown = [each.description or "" for each in stored.embeds]
    require(markdown in "".join(shown), "A tile was uploaded, but a post lost it.")
    return "A tile was uploaded, and a post kept it."


async def tile_speed(trial: Trial) -> str:
    began = time.monotonic()
    for letter in _TIMED:
        await _upload(trial, letter)
    each = (time.monotonic() - began) / len(_TIMED)
    return (
        f"{len(_TIMED)} uploads took {each:.2f} s each. At that rate all {len(TILES)} take "
        f"{each * len(TILES):,.0f} s, unless a rate limit sets in later."
    )
