"""Which tiles there are, and what their emojis are called. A screen reader says the name."""

import unicodedata

from bot.words.bundled import LANGUAGES, spelling_of
from cogs.framework.screens.tiles import SLOT, Style, Tile

_BY_FREQUENCY = "EASTORILNDCPHMUBGWFKYVXZJQ"


def _name(letter: str, style: Style) -> str:
    """`A_plain`, `N_TILDE_match` or `SHARP_S_dim`."""
    if letter == SLOT:
        return "empty_slot"
    # Not shown: part of a Unicode name.
    _, _, _, *words = unicodedata.name(letter).replace(" WITH ", " ").split()
    return "_".join((*words, style))


def _most_useful_first() -> list[Tile]:
    """Uploads may take hours. Posts and ladders need no dim tile, and most words no accent."""
    alphabets = (each.capitals(each.alphabet) for each in map(spelling_of, LANGUAGES))
    accented = sorted(set("".join(alphabets)) - set(_BY_FREQUENCY))
    return [
        (SLOT, Style.PLAIN),
        *((letter, style) for letter in _BY_FREQUENCY for style in (Style.PLAIN, Style.MATCH)),
        *((letter, Style.DIM) for letter in _BY_FREQUENCY),
        *((letter, style) for letter in accented for style in Style),
    ]


TILES = {_name(*tile): tile for tile in _most_useful_first()}
