"""Where every word and link of the map goes."""

from dataclasses import dataclass
from itertools import pairwise

from bot.i18n import Language
from cogs.pictures.canvas import Box, Point
from cogs.pictures.route_map.bands import Bend, curve, depth
from cogs.pictures.route_map.graph import Stop
from cogs.pictures.route_map.lanes import Slot
from cogs.pictures.route_map.model import RouteMap, TakenRoute
from cogs.pictures.route_map.selection import select
from cogs.pictures.route_map.sizes import Sizes
from cogs.pictures.route_map.spacing import ports, spread

_TOP = 58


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
    routes: list[TakenRoute]
    labels: list[Label]
    tracks: list[Track]
    sizes: Sizes
    bottom: float


def lay_out(route_map: RouteMap, language: Language) -> Layout:
    sizes = Sizes(route_map, language)
    chosen = select(route_map, sizes)
    spread(chosen.lanes)
    rows = chosen.lanes.rows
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
    for (upper, lower), chain in chosen.lanes.chains.items():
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
