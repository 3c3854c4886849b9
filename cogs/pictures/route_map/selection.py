"""Choosing as many routes as stay legible, the ones that matter most first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from cogs.pictures.route_map.graph import Graph, ever_shorter, fold_middle, merge
from cogs.pictures.route_map.lanes import Lanes, make_lanes, untangle
from cogs.pictures.route_map.model import RouteMap, TakenRoute
from cogs.pictures.route_map.sizes import Sizes

MOST_ROWS = 14

_USUAL_ROWS = 10
_MOST_STOPS = 26
_MOST_LINKS = 34
_MOST_ABREAST = 7
_MOST_TANGLES = 3
_MOST_TANGLES_FOR_PAR = 7
# Each try costs a layout, so this bounds the work for a server of any size.
_MOST_TRIES = 18
_FEW_ROUTES = 4


@dataclass(frozen=True)
class Selection:
    routes: list[TakenRoute]
    graph: Graph
    lanes: Lanes
    tangles: int = 0


def select(route_map: RouteMap, sizes: Sizes) -> Selection:
    first, *others = _by_importance(route_map)
    most_rows = min(MOST_ROWS, max(_USUAL_ROWS, route_map.par + 4))
    if len(route_map.routes) <= _FEW_ROUTES:
        most_rows = MOST_ROWS

    chosen = _arrange([first], route_map.par, most_rows, sizes)
    if chosen is None or chosen.tangles > _MOST_TANGLES_FOR_PAR:
        # It doubles back on itself too much to fold between junctions.
        graph = merge([fold_middle(first.words, 5)])
        return Selection([first], graph, _lanes(graph, sizes))

    tries = 0
    moves = set(pairwise(first.words))
    for route in others:
        if tries < _MOST_TRIES and not moves.issuperset(pairwise(route.words)):
            tries += 1
            larger = _arrange([*chosen.routes, route], route_map.par, most_rows, sizes)
            bearable = _MOST_TANGLES_FOR_PAR if route_map.at_par(route) else _MOST_TANGLES
            if larger and larger.tangles <= max(bearable, chosen.tangles):
                chosen = larger
                moves.update(pairwise(route.words))
    # A route that only recombines the links of others is in the picture too.
    drawn = [route for route in (first, *others) if moves.issuperset(pairwise(route.words))]
    return replace(chosen, routes=drawn)


def _by_importance(route_map: RouteMap) -> list[TakenRoute]:
    """The busiest routes and the par routes alternate, so that neither crowds the other out."""
    busiest = route_map.busiest()
    at_par = [route for route in busiest if route_map.at_par(route)]
    credited = [route for route in at_par if route.sole_finder is not None]
    rounds = zip_longest(at_par[:4], busiest[:3], credited[:4])
    leading = [route for each in rounds for route in each if route]
    return list(dict.fromkeys(leading + at_par[: _MOST_TRIES - 6] + busiest))


def _arrange(
    routes: Sequence[TakenRoute], par: int, most_rows: int, sizes: Sizes
) -> Selection | None:
    graph = _folded_to_fit(routes, par, most_rows)
    if graph is None or len(graph.row_of) > _MOST_STOPS or len(graph.links) > _MOST_LINKS:
        return None
    lanes = _lanes(graph, sizes)
    if not lanes.fit() or max(map(len, lanes.rows)) > _MOST_ABREAST:
        return None
    # A link that runs upwards is as hard to follow as a crossing.
    upwards = sum((lower, upper) in graph.walked for upper, lower in graph.links)
    return Selection(list(routes), graph, lanes, upwards + untangle(lanes))


def _folded_to_fit(routes: Sequence[TakenRoute], par: int, most_rows: int) -> Graph | None:
    keep = {routes[0].words[0], routes[0].words[-1]}
    for route in routes:
        if route.moves < min(most_rows, max(par + 1, _USUAL_ROWS - 1)):
            keep.update(route.words)
    all_words = [route.words for route in routes]
    for paths in ever_shorter(all_words, keep):
        if max(len(set(path)) for path in paths) <= most_rows:
            graph = merge(paths)
            if graph.rows <= most_rows:
                return graph
    return None


def _lanes(graph: Graph, sizes: Sizes) -> Lanes:
    widths = {stop: sizes.width(stop) for stop in graph.row_of}
    thick = {link: sizes.thickness(sizes.players(link)) for link in graph.links}
    return make_lanes(graph, widths, thick)
