"""Tiles are off in tests, unless a module has `pytestmark = WITH_TILES`."""

import re

import pytest

from cogs.framework.screens.tiles import Style
from cogs.tiles.names import TILES
from cogs.tiles.uploader import UPLOAD_AFTER

WITH_TILES = pytest.mark.parametrize("with_tiles", [True], ids=["tiles"])
_BRACKETS = {Style.PLAIN: "[{}]", Style.MATCH: "{{{}}}", Style.DIM: "({})"}


async def upload(server):
    await server.wait(UPLOAD_AFTER)
    assert len(server.bot.tiles.uploaded) == len(TILES)


def spelled(raw):
    """Each tile as its letter: [P]lain, {M}atching or (D)im. An empty slot is [•]."""

    def bracketed(emoji):
        letter, style = TILES[emoji[1]]
        return _BRACKETS[style].format(letter)

    return re.sub(r"<:(\w+):\d+>", bracketed, raw)
