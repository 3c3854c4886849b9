"""Where every word and edge of the map goes. Edges move sideways only between two rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.i18n import Language
from cogs.pictures.canvas import MARGIN, WIDTH, Box, Point
from cogs.pictures.route_map.graph import LEAST_GAP, Grid, Sizes, Slot, centre_of, select, spare
from cogs.pictures.route_map.routes import RouteMap, Stop, TakenRoute

_TOP = 58

_SHALLOWEST, _DEEPEST = 15, 40
_STEPS = 14
_STAGGER = 0.8

_WIDEST_GAP = 36
_SWEEPS = 10
_CORNER = 5
_PORT_GAP = 5


@dataclass(frozen=True)
class Label:
    stop: Stop
    text: str
    box: Box
    at_par: bool


@dataclass(frozen=True)
class Track:
    """An edge's centre line, from its upper stop to its lower."""

    upper: Stop
    lower: Stop
    points: list[Point]
    players: int
    thickness: float
    at_par: bool
    walked_down: bool
    walked_up: bool


@dataclass(frozen=True)
class Layout:
    routes: list[TakenRoute]
    labels: list[Label]
    tracks: list[Track]
    sizes: Sizes
    bottom: float


@dataclass(frozen=True, eq=False)
class Bend:
    """An edge's way across the band between two rows."""

    from_x: float
    to_x: float
    thickness: float

    @property
    def across(self) -> float:
        return self.to_x - self.from_x


def lay_out(route_map: RouteMap, language: Language) -> Layout:
    sizes = Sizes(route_map, language)
    chosen = select(route_map, sizes)
    spread(chosen.grid)
    rows = chosen.grid.rows
    bands = _bands(rows)
    tops: list[float] = []
    bottoms: list[float] = []
    for index, row in enumerate(rows):
        tops.append(bottoms[-1] + depth([*bands[index - 1].values()]) if index else _TOP)
        heights = [sizes.height(slot.stop) for slot in row if slot.stop]
        bottoms.append(tops[-1] + max(heights, default=0))

    par_routes = [route.words for route in chosen.routes if route_map.at_par(route)]
    par_words = {word for words in par_routes for word in words}
    par_moves = {move for words in par_routes for move in pairwise(words)}
    labels = [
        Label(
            slot.stop,
            sizes.label(slot.stop),
            (slot.x - slot.width / 2, tops[slot.row], slot.x + slot.width / 2, bottoms[slot.row]),
            par_words.issuperset(slot.stop),
        )
        for row in rows
        for slot in row
        if slot.stop
    ]
    tracks = []
    for (upper, lower), chain in chosen.grid.chains.items():
        points = []
        for above, below in pairwise(chain):
            band = bands[above.row]
            points += curve(
                band[above, below], [*band.values()], bottoms[above.row], tops[below.row]
            )
        players = sizes.players((upper, lower))
        tracks.append(
            Track(
                upper,
                lower,
                points,
                players,
                sizes.thickness(players),
                at_par=(upper[-1], lower[0]) in par_moves or (lower[-1], upper[0]) in par_moves,
                walked_down=(upper, lower) in chosen.graph.walked,
                walked_up=(lower, upper) in chosen.graph.walked,
            )
        )
    return Layout(chosen.routes, labels, tracks, sizes, bottoms[-1])


def _bands(rows: list[list[Slot]]) -> list[dict[tuple[Slot, Slot], Bend]]:
    bands = []
    for upper_row, lower_row in pairwise(rows):
        exits = {
            slot: ports(slot, slot.below, {lower: lower.x for lower in slot.below})
            for slot in upper_row
        }
        band = {}
        for slot in lower_row:
            starts = {upper: exits[upper][slot] for upper in slot.above}
            for upper, x in ports(slot, slot.above, starts).items():
                band[upper, slot] = Bend(starts[upper], x, slot.above[upper])
        bands.append(band)
    return bands


def depth(bends: Sequence[Bend]) -> int:
    """Deeper when edges have far to go, so that they don't lie flat."""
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
    """From 0 to 1. Of edges that sweep the same way the one in front turns first, so they nest."""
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


def spread(grid: Grid) -> None:
    """Give each slot its x, so that edges run as straight as they can."""
    pulls = {slot: _pulls(slot) for row in grid.rows for slot in row}
    for sweep in range(_SWEEPS):
        for row in reversed(grid.rows) if sweep % 2 else grid.rows:
            centred = sweep == 0 or row in (grid.rows[0], grid.rows[-1])
            places = _pack(
                wishes=[WIDTH / 2 if centred else centre_of(pulls[slot], slot.x) for slot in row],
                weights=[sum(pulls[slot].values()) or 1 for slot in row],
                widths=[slot.width for slot in row],
                gap=min(_WIDEST_GAP, max(LEAST_GAP, spare(row) / (len(row) + 1))),
                span=(MARGIN, WIDTH - MARGIN),
            )
            for slot, x in zip(row, places, strict=True):
                slot.x = x
    for run in _runs(grid):
        _straighten(run, grid)


def ports(slot: Slot, edges: dict[Slot, float], wishes: dict[Slot, float]) -> dict[Slot, float]:
    """Where edges meet a slot: side by side, in the order of their other ends."""
    if not slot.stop or not edges:
        return dict.fromkeys(edges, slot.x)
    others = sorted(edges, key=lambda other: other.x)
    widths = [edges[other] for other in others]
    # An edge or two stay near the middle of a word; many share its whole side.
    room = min(slot.width - 2 * _CORNER, sum(widths) + slot.width * 0.2 * len(edges))
    squeeze = min(1, room / sum(widths))
    widths = [width * squeeze for width in widths]
    gap = min(_PORT_GAP, (room - sum(widths)) / max(1, len(edges) - 1))
    span = (slot.x - room / 2, slot.x + room / 2)
    places = _pack([wishes[other] for other in others], widths, widths, gap, span)
    return dict(zip(others, places, strict=True))


def _pulls(slot: Slot) -> dict[Slot, float]:
    """Thick edges pull hardest, so the busiest route makes the picture's spine."""
    return {
        other: thickness**1.5 * (1 if slot.stop or other.stop else 3)
        for other, thickness in (slot.above | slot.below).items()
    }


def _pack(
    wishes: Sequence[float],
    weights: Sequence[float],
    widths: Sequence[float],
    gap: float,
    span: tuple[float, float],
) -> list[float]:
    """Centres as near the wishes as the order allows: things that collide move as a block."""
    offsets, used = [], 0.0
    for width in widths:
        offsets.append(used + width / 2)
        used += width + gap
    blocks: list[tuple[float, float, int]] = []
    for wish, weight, offset in zip(wishes, weights, offsets, strict=True):
        left, size = wish - offset, 1
        while blocks and blocks[-1][0] > left:
            other_left, other_weight, other_size = blocks.pop()
            left = (left * weight + other_left * other_weight) / (weight + other_weight)
            weight, size = weight + other_weight, size + other_size
        blocks.append((left, weight, size))
    furthest = span[1] - (used - gap)
    lefts = [min(max(left, span[0]), furthest) for left, _, size in blocks for _ in range(size)]
    return [left + offset for left, offset in zip(lefts, offsets, strict=True)]


def _runs(grid: Grid) -> list[list[Slot]]:
    """The stretches without a junction, each from top to bottom."""
    ending_at: dict[Slot, list[Slot]] = {}
    for row in grid.rows:
        for slot in row:
            if len(slot.above) == len(slot.below) == 1:
                ending_at[slot] = [*ending_at.pop(next(iter(slot.above)), []), slot]
    return sorted(ending_at.values(), key=len, reverse=True)


def _straighten(run: list[Slot], grid: Grid) -> None:
    """Line up as much of a run at a time as its neighbours leave room for."""
    while run:
        low, high = _leeway(run[0], grid)
        length = 1
        for slot in run[1:]:
            least, most = _leeway(slot, grid)
            if least > high or most < low:
                break
            low, high, length = max(low, least), min(high, most), length + 1
        part, run = run[:length], run[length:]
        x = min(max(sum(slot.x for slot in part) / length, low), high)
        for slot in part:
            slot.x = x


def _leeway(slot: Slot, grid: Grid) -> tuple[float, float]:
    row = grid.rows[slot.row]
    place, gap = row.index(slot), LEAST_GAP + 2
    left = max([MARGIN, *(other.x + other.width / 2 + gap for other in row[:place])])
    right = min([WIDTH - MARGIN, *(other.x - other.width / 2 - gap for other in row[place + 1 :])])
    return min(slot.x, left + slot.width / 2), max(slot.x, right - slot.width / 2)
