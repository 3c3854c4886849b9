"""Painting links. One on a par route is a ladder, so that it differs in more than colour."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cogs.pictures.canvas import BLUE, GOLD, MINT, NIGHT, WHITE, Canvas, Point

_RAIL = 1.5
_CASING = 1.25


def stroke(canvas: Canvas, points: Sequence[Point], thickness: float, at_par: bool) -> None:
    width = thickness + _RAIL if at_par else thickness - 0.5
    # A dark edge shows which link is on top where two cross.
    canvas.polygon(_ribbon(points, width + 2 * _CASING), NIGHT)
    canvas.polygon(_ribbon(points, width), GOLD if at_par else BLUE)
    if at_par:
        hole = max(1.8, width * 0.42)
        for (x, y), (dx, dy) in _marks(points, 4.5):
            canvas.polygon(_ribbon([(x - dx, y - dy), (x + dx, y + dy)], hole), NIGHT)


def arrow(canvas: Canvas, points: Sequence[Point], share: float) -> None:
    """An arrowhead that points the way the line runs, this share of the way along it."""
    length = sum(math.dist(*step) for step in pairwise(points))
    (x, y), (dx, dy) = next(_marks(points, 2 * length * share))
    for size, colour in ((8, NIGHT), (5.5, WHITE)):
        ahead, aside = (dx * size, dy * size), (-dy * size * 0.6, dx * size * 0.6)
        back = (x - ahead[0] * 0.7, y - ahead[1] * 0.7)
        corners = [
            (x + ahead[0], y + ahead[1]),
            (back[0] + aside[0], back[1] + aside[1]),
            (back[0] - aside[0], back[1] - aside[1]),
        ]
        canvas.polygon(corners, colour)


def _heading(start: Point, end: Point) -> Point:
    length = math.dist(start, end) or 1
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def _ribbon(points: Sequence[Point], width: float) -> list[Point]:
    left, right = [], []
    for index, (x, y) in enumerate(points):
        dx, dy = _heading(points[max(0, index - 1)], points[min(len(points) - 1, index + 1)])
        left.append((x - dy * width / 2, y + dx * width / 2))
        right.append((x + dy * width / 2, y - dx * width / 2))
    return left + right[::-1]


def _marks(points: Sequence[Point], spacing: float) -> Iterator[tuple[Point, Point]]:
    """Evenly spaced places along a line, the first half a space in, each with its heading."""
    ahead = spacing / 2
    for start, end in pairwise(points):
        length, (dx, dy) = math.dist(start, end), _heading(start, end)
        while ahead < length:
            yield (start[0] + dx * ahead, start[1] + dy * ahead), (dx, dy)
            ahead += spacing
        ahead -= length


def badge(canvas: Canvas, centre: Point, number: int) -> None:
    canvas.disc(centre, 7.5, NIGHT)
    canvas.disc(centre, 6.25, MINT)
    canvas.text(centre, str(number), 10, NIGHT, "m")
