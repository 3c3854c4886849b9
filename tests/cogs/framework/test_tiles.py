"""A screen is drawn wholly in tiles or wholly in text."""

import pytest

from bot.i18n import ENGLISH, joined
from cogs.framework.screens.screen import Screen, card
from cogs.framework.screens.tiles import SLOT, Style, rung, tiled, tiles
from cogs.tiles.names import TILES
from tests.support.tiles import spelled

EMOJIS = {tile: f"<:{name}:{10**18}>" for name, tile in TILES.items()}


def in_content(words, emojis):
    return Screen(text=words).as_new(ENGLISH, emojis)["content"]


def in_description(words, emojis):
    return Screen(card("Title", words)).as_new(ENGLISH, emojis)["embed"].description


def in_field(words, emojis):
    screen = Screen(card("Title"))
    screen.card.fields.append(("Heading", words))
    return screen.as_edit(ENGLISH, emojis)["embed"].fields[0].value


def on_a_board(words, emojis):
    view = Screen(card("Title", words), v2=True).as_new(ENGLISH, emojis)["view"]
    return view.to_components()[0]["components"][0]["content"].removeprefix("### Title\n")


PLACES = {in_content: 2000, in_description: 4000, in_field: 1000, on_a_board: 4000}


@pytest.mark.parametrize("shown", PLACES)
def test_one_missing_tile_puts_the_whole_screen_in_text(shown):
    gap = tiled(tiles(SLOT * 2, Style.DIM), text="…")
    words = joined(" ", (rung("CORD", "WARM"), gap, tiles("ÄX", Style.DIM)))
    assert spelled(shown(words, EMOJIS)) == "[C][O]{R}[D] [•][•] (Ä)(X)"
    but_one = {tile: emoji for tile, emoji in EMOJIS.items() if tile != ("X", Style.DIM)}
    assert shown(words, but_one) == shown(words, {}) == "CORD … ÄX"


@pytest.mark.parametrize(("shown", "limit"), PLACES.items())
def test_tiles_that_would_pass_a_limit_give_way_to_text(shown, limit):
    most = (limit - len("### Title\n") - 1) // len(EMOJIS["A", Style.PLAIN])
    assert spelled(shown(tiles("A" * most), EMOJIS)) == "[A]" * most
    assert shown(tiles("A" * (most + 2)), EMOJIS) == "A" * (most + 2)
