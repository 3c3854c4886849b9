"""Checks of posting once, and of what a post can hold."""

import asyncio
import re
from typing import Any

import discord

from bot.cli.selftest import samples
from bot.cli.selftest.report import Failed, require
from bot.cli.selftest.trial import Trial
from bot.i18n import ENGLISH
from cogs.framework.delivery import post_ids
from cogs.framework.screens.screen import Screen
from cogs.framework.screens.tiles import Emojis
from cogs.tiles.names import TILES

NONCE_WAIT = 60


async def history(trial: Trial) -> str:
    sender, screen = trial.sender(), samples.post("A post to find again.")
    sent = await trial.send(screen, sender)
    found = await sender.find_earlier(screen, trial.channel_id)
    require(found and found.id == sent.id, "A post wasn't found again, so a retry could double it.")
    return "A post was found again by its id."


async def _sent_twice(trial: Trial, seconds: float) -> str:
    sender, screen = trial.sender(), samples.post("Sent twice, this should appear once.")
    first = await trial.send(screen, sender)
    await asyncio.sleep(seconds)
    second = await trial.send(screen, sender)
    require(first.id == second.id, f"A repeat after {seconds} s made a second post.")
    return f"A repeat after {seconds} s gave the first post back."


async def nonce_at_once(trial: Trial) -> str:
    return await _sent_twice(trial, 0)


async def nonce_after_a_minute(trial: Trial) -> str:
    return await _sent_twice(trial, NONCE_WAIT)


async def edit(trial: Trial) -> str:
    sender, text = trial.sender(), "This post has been edited."
    sent = await trial.send(samples.post("A post to edit."), sender)
    await sender.edit(trial.channel_id, sent.id, samples.post(text), post_id=None)
    stored = await trial.as_stored(sent)
    require([each.description for each in stored.embeds] == [text], "The edit didn't show.")
    require(post_ids.on(stored) == sender.post_id, "The post lost its id.")
    return "A post was edited, and kept its id."


async def picture(trial: Trial) -> str:
    stored = await trial.as_stored(await trial.send(await asyncio.to_thread(samples.picture)))
    # Discord has read a picture only if it knows its size.
    image = stored.embeds[0].image if stored.embeds else None
    if not image or not image.width:
        raise Failed("The post arrived without its picture.")
    return f"A recap's picture shows, at {image.width} by {image.height} pixels."


async def largest_board(trial: Trial) -> str:
    """The test's one tile stands for all, as the bot's own may not be there yet."""
    emojis = dict.fromkeys(TILES.values(), trial.tile) if trial.tile else {}
    boards = await asyncio.to_thread(lambda: [samples.fullest_keyboard(), samples.longest_ladder()])
    (components, _), (_, tiles) = [await _kept_whole(trial, each, emojis) for each in boards]
    require(tiles, f"{components} components were kept, but there were no tiles to try.")
    return f"Boards of {components} components and of {tiles} tiles were kept whole."


async def _kept_whole(trial: Trial, screen: Screen, emojis: Emojis) -> tuple[int, int]:
    parts = screen.as_new(ENGLISH, emojis)
    sent = await trial.make(trial.bot.get_partial_messageable(trial.channel_id).send(**parts))
    size = _size(parts["view"].to_components())
    stored = _size(components_of(await trial.as_stored(sent)))
    require(stored == size, f"Of {size[0]} components and {size[1]} tiles, some were dropped.")
    return size


def components_of(message: discord.Message) -> list[Any]:
    return [each.to_dict() for each in message.components]


def _size(components: list[Any]) -> tuple[int, int]:
    """How many components and how many tiles."""
    count, tiles = len(components), 0
    for each in components:
        inner = _size(each.get("components", []))
        count += inner[0]
        tiles += inner[1] + len(re.findall(r"<:\w+:\d+>", each.get("content", "")))
    return count, tiles
