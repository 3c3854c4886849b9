import re
from io import BytesIO
from string import ascii_uppercase

from PIL import Image

from bot.words.bundled import LANGUAGES, bundled_words, spelling_of
from cogs.framework.screens.tiles import Style
from cogs.pictures.canvas import can_letter
from cogs.tiles.names import TILES
from cogs.tiles.picture import draw


def test_every_letter_of_every_bundled_word_has_a_tile_in_each_style():
    for code in LANGUAGES:
        for letter in map(
            spelling_of(code).capitals, set("".join(bundled_words("accepted", code)))
        ):
            assert can_letter(letter)
            assert {(letter, style) for style in Style} <= set(TILES.values())


def test_names_are_ones_that_discord_takes_and_a_screen_reader_can_say():
    assert all(re.fullmatch(r"\w{2,32}", name, re.ASCII) for name in TILES)
    assert all(TILES[f"{letter}_plain"] == (letter, Style.PLAIN) for letter in ascii_uppercase)
    assert TILES["N_TILDE_match"] == ("Ñ", Style.MATCH)


def test_only_a_match_is_underlined():
    def is_underlined(style):
        image = Image.open(BytesIO(draw("A", style)))
        assert image.size == (128, 128)
        grey = image.convert("L")
        return abs(grey.getpixel((64, 107)) - grey.getpixel((16, 64))) > 100

    assert [style for style in Style if is_underlined(style)] == [Style.MATCH]


def test_sharp_s_is_much_lighter_than_b():
    def ink(letter):
        face = Image.open(BytesIO(draw(letter, Style.PLAIN))).crop((16, 16, 112, 112))
        return sum(face.convert("L").histogram()[:80])

    assert 0 < ink("ß") < 0.8 * ink("B")
