"""Reading a finished picture back from its pixels. Lengths are in points, as on the canvas."""

import math
from importlib.resources import files
from io import BytesIO
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from cogs.pictures.canvas import BLUE, GOLD, MINT, NIGHT, PANEL, WHITE
from cogs.pictures.route_map.graph import TILE, TILE_GAP

SCALE = 2
FONT = files("data") / "fonts" / "DejaVuSans-Bold.ttf"


class Picture:
    def __init__(self, png):
        self.rgb = np.asarray(Image.open(BytesIO(png)).convert("RGB")).astype(int)

    def where(self, colour):
        return abs(self.rgb - ImageColor.getrgb(colour)).max(axis=2) < 16

    def has(self, colour, x, y):
        return abs(self.rgb[int(y * SCALE), int(x * SCALE)] - ImageColor.getrgb(colour)).max() < 16

    def says(self, text, size, ink, ground, centre=None):
        """Whether that is lettered there, or anywhere if no centre is given."""
        font = ImageFont.truetype(FONT, size * SCALE, layout_engine=ImageFont.Layout.BASIC)
        left, top, right, bottom = font.getbbox(text, anchor="mm")
        stencil = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(stencil).text((-left, -top), text, 255, font, anchor="mm")
        inked, bare = np.asarray(stencil) > 230, np.asarray(stencil) < 25
        region = self.rgb
        if centre:
            x, y = (round(each * SCALE) for each in centre)
            region = region[y + top - 4 : y + bottom + 4, x + left - 4 : x + right + 4]
        to_ink, to_ground = (abs(region - ImageColor.getrgb(c)).sum(axis=2) for c in (ink, ground))
        seen = to_ink < to_ground
        # Slides the stencil over the region. Only a perfect match scores every inked pixel.
        spectrum = np.fft.rfft2(seen) * np.fft.rfft2(1.0 * inked - bare, seen.shape).conj()
        return np.fft.irfft2(spectrum, seen.shape).max() > 0.995 * inked.sum()


def shows_word(picture, label, layout):
    left, top, right, bottom = label.box
    y = (top + bottom) / 2
    if label.stop in layout.sizes.ends:
        places = (left + TILE / 2 + at * (TILE + TILE_GAP) for at in range(len(label.text)))
        tiles = zip(label.text, places, strict=True)
        return all(picture.says(letter, 18, NIGHT, WHITE, (x, y)) for letter, x in tiles)
    size, colours = layout.sizes.word_size, (NIGHT, GOLD) if label.at_par else (WHITE, PANEL)
    if len(label.stop) > 1:
        size, colours = 10, (WHITE, NIGHT)
    return picture.says(label.text, size, *colours, ((left + right) / 2, y))


def widths_along(picture, track, reach):
    """How far the link's colour stretches across each step of its way, up to `reach` each side."""
    colour, widths = GOLD if track.at_par else BLUE, []
    for (x0, y0), (x1, y1) in pairwise(track.points):
        length = math.hypot(x1 - x0, y1 - y0)
        x, y, dx, dy = (x0 + x1) / 2, (y0 + y1) / 2, (y0 - y1) / length, (x1 - x0) / length
        offsets = np.arange(-reach, reach, 0.5)
        found = [off for off in offsets if picture.has(colour, x + off * dx, y + off * dy)]
        widths.append(found[-1] - found[0] + 0.5 if found else 0)
    return widths


def link_width(picture, track):
    return median(widths_along(picture, track, 9))


def has_rungs(picture, track):
    return any(picture.has(NIGHT, *point) for point in track.points)


def check_map(picture, layout):
    """Each word is lettered in its box, and each link runs from one word's box to the other's."""
    assert [label.text for label in layout.labels if not shows_word(picture, label, layout)] == []
    boxes = {label.stop: label.box for label in layout.labels}
    for track in layout.tracks:
        upper, lower = boxes[track.upper], boxes[track.lower]
        (x0, y0), (x1, y1) = track.points[0], track.points[-1]
        assert upper[0] < x0 < upper[2] and abs(y0 - upper[3]) < 0.5
        assert lower[0] < x1 < lower[2] and abs(y1 - lower[1]) < 0.5
        widths = widths_along(picture, track, track.thickness / 2 + 1)
        # Another link, or an arrow, may lie over part of it.
        assert np.count_nonzero(widths) >= len(widths) / 2, (track.upper, track.lower)


class Bar(NamedTuple):
    x: float
    points: float
    """Taking the par line to stand for 100."""
    gold: bool
    mark: str | None


def _runs(flags):
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return list(zip(edges[::2], edges[1::2], strict=True))


def bars_of(picture):
    """A list of bars for each dashed par line in a chart, from the top down."""
    gold = picture.where(GOLD)
    painted = gold | picture.where(BLUE) | picture.where(MINT)
    pars = [sum(run) // 2 for run in _runs([len(_runs(row)) > 35 for row in gold])]
    rules = np.flatnonzero((~picture.where(NIGHT)).mean(axis=1) > 0.8)
    rows = []
    for par, next_par in pairwise([*pars, len(gold)]):
        floor, bars = rules[rules < next_par].max(), []
        for left, right in _runs(painted[floor - 3]):
            x = (left + right) // 2
            top, _ = _runs(painted[: floor - 2, x])[-1]
            points = 100 * (floor - top) / (floor - par)
            height = gold[par - 12 * SCALE : par - 2 * SCALE, x].sum() / SCALE
            mark = "star" if height > 4.5 else "dot" if height else None
            bars.append(Bar(x / SCALE, points, gold[floor - 3, x], mark))
        rows.append(bars)
    return rows
