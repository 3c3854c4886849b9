"""Where every word and link of the map goes."""

from dataclasses import dataclass
from itertools import pairwise

from cogs.ui.canvas import Box, Point
from cogs.ui.route_map.graph import Stop
from cogs.ui.route_map.lanes import Slot
from cogs.ui.route_map.model import Route, RouteMap
from cogs.ui.route_map.selection import select
from cogs.ui.route_map.sizes import Sizes
from cogs.ui.route_map.spacing import ports, spread

TOP = 58

_LEAST_BAND, _MOST_BAND = 15, 38
_CURVE_STEPS = 14

_Ports = dict[Slot, dict[Slot, float]]


@dataclass(frozen=True)
class Label:
    stop: Stop
    text: str
    box: Box
    at_par: bool


@dataclass(frozen=True)
class Track:
    """A link's centre line, from its upper stop to its lower."""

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
    routes: list[Route]
    labels: list[Label]
    tracks: list[Track]
    sizes: Sizes
    bottom: float


def lay_out(route_map: RouteMap) -> Layout:
    sizes = Sizes(route_map)
    chosen = select(route_map, sizes)
    spread(chosen.lanes)
    rows = chosen.lanes.rows
    exits: _Ports = {}
    entries: _Ports = {}
    for slot in (slot for row in rows for slot in row):
        exits[slot] = ports(slot, slot.below, {lower: lower.x for lower in slot.below})
        entries[slot] = ports(slot, slot.above, {upper: exits[upper][slot] for upper in slot.above})

    # Links only move sideways in the bands between rows, which deepen when they have far to go.
    tops, bottoms = [], []
    y: float = TOP
    for row in rows:
        tops.append(y)
        bottoms.append(y + max((sizes.height(slot.stop) for slot in row if slot.stop), default=0))
        needs = [
            9 + thickness + 0.17 * abs(exits[slot][lower] - entries[lower][slot])
            for slot in row
            for lower, thickness in slot.below.items()
        ]
        y = bottoms[-1] + round(min(_MOST_BAND, max([_LEAST_BAND, *needs])))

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
    for (upper, lower), chain in chosen.lanes.chains.items():
        points = []
        for above, below in pairwise(chain):
            start = (exits[above][below], bottoms[above.row])
            points += _curve(start, (entries[below][above], tops[below.row]))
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


def _curve(start: Point, end: Point) -> list[Point]:
    """An S that leaves and arrives straight down."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    return [
        (x + across * t * t * (3 - 2 * t), y + down * t * (1.8 - 2.4 * t + 1.6 * t * t))
        for t in (step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1))
    ]
