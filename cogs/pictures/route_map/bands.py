"""The curves in the band between two rows, which is the only place where links move sideways."""

from collections.abc import Sequence
from dataclasses import dataclass

from cogs.pictures.canvas import Point

_SHALLOWEST, _DEEPEST = 15, 40
_STEPS = 14
_STAGGER = 0.8


@dataclass(frozen=True, eq=False)
class Bend:
    from_x: float
    to_x: float
    thickness: float

    @property
    def across(self) -> float:
        return self.to_x - self.from_x


def depth(bends: Sequence[Bend]) -> int:
    """Deeper when links have far to go, so that they don't lie flat."""
    needs = [9 + bend.thickness + 0.18 * abs(bend.across) for bend in bends]
    return round(min(_DEEPEST, max([_SHALLOWEST, *needs])))


def curve(bend: Bend, bends: Sequence[Bend], top: float, bottom: float) -> list[Point]:
    """An S that leaves and arrives straight down."""
    height = _turning_height(bend, bends)
    first, second = height + 0.05, height - 0.05
    points = []
    for t in (step / _STEPS for step in range(_STEPS + 1)):
        down = 3 * t * (1 - t) * (first * (1 - t) + second * t) + t**3
        points.append(
            (bend.from_x + bend.across * t * t * (3 - 2 * t), top + (bottom - top) * down)
        )
    return points


def _turning_height(bend: Bend, bends: Sequence[Bend]) -> float:
    """From 0 to 1. Of links that sweep the same way the one in front turns first, so they nest."""
    ahead = behind = 0.0
    left, right = sorted((bend.from_x, bend.to_x))
    for other in bends:
        alongside = min(other.from_x, other.to_x) < right and max(other.from_x, other.to_x) > left
        if other is not bend and alongside and other.across * bend.across > 0:
            if (other.from_x - bend.from_x) * bend.across > 0:
                ahead += other.thickness
            else:
                behind += other.thickness
    return 0.5 + _STAGGER * (ahead - behind) / (2 * (ahead + bend.thickness + behind))
