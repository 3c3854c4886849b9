"""Tiles for the demo's page. SimCord keeps an emoji's name, but not its picture."""

import discord
from simcord.backend.cdn import CDN_BASE

from bot.cli.demo.simulation import Simulation
from cogs.tiles.picture import draw
from cogs.tiles.uploader import UPLOAD_AFTER


async def uploaded(server: Simulation) -> dict[str, tuple[str, bytes]]:
    """Let the bot upload them. Returns each one's file by its address, as a preview takes them."""
    await server.wait(UPLOAD_AFTER)
    assets = {}
    for tile, markdown in server.bot.tiles.uploaded.items():
        file = f"{discord.PartialEmoji.from_str(markdown).id}.png"
        assets[f"{CDN_BASE}/emojis/{file}"] = file, draw(*tile)
    return assets
