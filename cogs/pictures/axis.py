"""The dates under a chart of days."""

from collections.abc import Sequence
from math import inf

from bot.i18n import Text, render
from cogs.pictures.canvas import MARGIN, MUTED, WIDTH, Canvas, text_width

LEGIBLE = 13
"""The size of a chart's labels. A phone shows an embed's picture at about 0.8 pixels a point."""
HEIGHT = 28
_GAP = 10


def draw(canvas: Canvas, floor: float, days: Sequence[tuple[float, Text]]) -> None:
    """Each day is its place and its label. As many as fit are shown, evenly, with the latest."""
    labels = [_placed(x, render(label, canvas.language)) for x, label in reversed(days)]
    steps = (step for step in range(1, len(days) + 1) if _are_apart(labels[::step]))
    for x, left, label in labels[:: next(steps, 1)]:
        canvas.line((x, floor), (x, floor + 5), 1, MUTED)
        canvas.text((left, floor + 14), label, LEGIBLE, MUTED)


def _placed(x: float, label: str) -> tuple[float, float, str]:
    """Centred on its day, unless that would cross the picture's edge."""
    width = text_width(label, LEGIBLE)
    return x, min(max(x - width / 2, MARGIN / 2), WIDTH - MARGIN / 2 - width), label


def _are_apart(right_to_left: Sequence[tuple[float, float, str]]) -> bool:
    taken = inf
    for _, left, label in right_to_left:
        if left + text_width(label, LEGIBLE) + _GAP > taken:
            return False
        taken = left
    return True
