"""The palette, font and drawing surface that the pictures share.

Lengths are in points: a picture is WIDTH points wide, so a point is about a pixel on a phone.
"""

import math
import threading
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import as_file, files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from bot.i18n import Language, Text, render

Point = tuple[float, float]
Box = tuple[float, float, float, float]

WIDTH = 360
MARGIN = 14

# Pictures bring their own background, so they look the same in the dark and light themes.
NIGHT = "#151a2d"
PANEL = "#232b48"
RULE = "#343e63"
MUTED = "#a3aed0"
WHITE = "#f6f7fb"
GOLD = "#ffc53d"
BLUE = "#6c8cf5"
MINT = "#5fe0b7"
PINK = "#ff8fb1"

_PIXELS_PER_POINT = 2
# Pillow's shapes have jagged edges, so they are drawn larger and then shrunk.
_OVERSAMPLING = 2
_SHAPE_SCALE = _PIXELS_PER_POINT * _OVERSAMPLING
_CAPITAL_HEIGHT = 0.73
_SMALLEST_TEXT = 8
_NEVER_A_GLYPH = "\uffff"


class _Fonts(threading.local):
    """One set for each thread, because threads can't share a FreeType face."""

    def __init__(self) -> None:
        self.by_size: dict[float, ImageFont.FreeTypeFont] = {}


_fonts = _Fonts()


def font(size: float) -> ImageFont.FreeTypeFont:
    if size not in _fonts.by_size:
        with as_file(files("data") / "fonts" / "DejaVuSans-Bold.ttf") as path:
            # The basic engine is the one that every build of Pillow has.
            _fonts.by_size[size] = ImageFont.truetype(
                path, round(size * _PIXELS_PER_POINT), layout_engine=ImageFont.Layout.BASIC
            )
    return _fonts.by_size[size]


@lru_cache(maxsize=4096)
def can_letter(character: str) -> bool:
    """Whether the font has the character, and it is right without shaping or reordering."""
    if character == " ":
        return True
    if unicodedata.category(character)[0] in "CMZ":
        return False
    if unicodedata.bidirectional(character) in ("R", "AL", "AN"):
        return False
    face = font(12)
    return bytes(face.getmask(character)) != bytes(face.getmask(_NEVER_A_GLYPH))


def letterable(text: str) -> str:
    """Someone's text with ornate letters made plain, less whatever can't be drawn."""
    spaced = " ".join(unicodedata.normalize("NFKC", text).split())
    return " ".join("".join(filter(can_letter, spaced)).split())


def text_width(text: str, size: float) -> float:
    return font(size).getlength(text) / _PIXELS_PER_POINT


def shortened(text: str, size: float, room: float) -> str:
    if text_width(text, size) <= room:
        return text
    lengths = range(1, len(text))
    kept = bisect_right(lengths, room, key=lambda length: text_width(text[:length] + "…", size))
    return text[:kept].rstrip() + "…"


def size_to_fit(text: str, size: float, room: float) -> float:
    """For the bot's own words, which are longer in some languages and must not be cut short."""
    while size > _SMALLEST_TEXT and text_width(text, size) > room:
        size -= 0.5
    return size


def star(centre: Point, radius: float) -> list[Point]:
    x, y = centre
    reaches = [radius, radius * 0.48] * 5
    return [
        (x + reach * math.sin(step * math.pi / 5), y - reach * math.cos(step * math.pi / 5))
        for step, reach in enumerate(reaches)
    ]


class Canvas:
    """A picture in the making. Text always lies on top of shapes."""

    def __init__(self, height: float, language: Language) -> None:
        self.language = language
        size = (WIDTH * _SHAPE_SCALE, math.ceil(height) * _SHAPE_SCALE)
        self._image = Image.new("RGB", size, NIGHT)
        self._pen = ImageDraw.Draw(self._image)
        self._texts: list[tuple[Point, str, float, str, str]] = []

    def box(self, box: Box, radius: float, fill: str, outline: str | None = None) -> None:
        corners = [round(edge * _SHAPE_SCALE) for edge in box]
        self._pen.rounded_rectangle(
            corners, round(radius * _SHAPE_SCALE), fill, outline, round(1.25 * _SHAPE_SCALE)
        )

    def disc(self, centre: Point, radius: float, fill: str) -> None:
        x, y = centre
        self._pen.ellipse(_scaled([(x - radius, y - radius), (x + radius, y + radius)]), fill)

    def polygon(self, corners: Sequence[Point], fill: str) -> None:
        self._pen.polygon(_scaled(corners), fill)

    def line(self, start: Point, end: Point, width: float, fill: str) -> None:
        self._pen.line(_scaled([start, end]), fill, round(width * _SHAPE_SCALE))

    def text(self, at: Point, text: Text, size: float, fill: str, align: str = "l") -> None:
        """Capitals are centred on the height of `at`; `align` is "l", "m" or "r"."""
        self._texts.append((at, render(text, self.language), size, fill, align))

    def png(self) -> bytes:
        image = self._image.reduce(_OVERSAMPLING)
        pen = ImageDraw.Draw(image)
        for (x, y), text, size, fill, align in self._texts:
            baseline = y + size * _CAPITAL_HEIGHT / 2
            at = (round(x * _PIXELS_PER_POINT), round(baseline * _PIXELS_PER_POINT))
            pen.text(at, text, fill, font(size), anchor=align + "s")
        # A palette makes the file a third of the size, and quicker to compress.
        # Choosing it from a ninth of the pixels takes less than half the time.
        sample = image.resize((image.width // 3, image.height // 3), Image.Resampling.NEAREST)
        palette, output = sample.quantize(256, Image.Quantize.FASTOCTREE), BytesIO()
        indexed = image.quantize(palette=palette, dither=Image.Dither.NONE)
        indexed.save(output, "PNG", compress_level=3)
        return output.getvalue()


def _scaled(points: Sequence[Point]) -> list[tuple[int, int]]:
    return [(round(x * _SHAPE_SCALE), round(y * _SHAPE_SCALE)) for x, y in points]
