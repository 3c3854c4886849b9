"""Merging as many routes as stay legible into one graph, with its stops in ordered rows.

An edge that skips a row gets a slot of its own there, which keeps edges clear of words.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from graphlib import TopologicalSorter
from itertools import combinations, groupby, pairwise, zip_longest

from bot.i18n import Language, Plural
from cogs.pictures.canvas import MARGIN, WIDTH, text_width
from cogs.pictures.route_map.routes import RouteMap, Stop, TakenRoute, fold_middle, unfolded

Path = Sequence[Stop]
Edge = tuple[Stop, Stop]

_FOLDED_LENGTHS = (7, 5, 3, 1)

FOLD_SIZE = 10
TILE = 27
TILE_GAP = 3

_THINNEST, _THICKEST = 3, 13
# Until an edge has this many players it stays under the full thickness: two are not a crowd.
_CROWD = 5

LEAST_GAP = 8

_ORDERING_SWEEPS = 4

MOST_ROWS = 14

_USUAL_ROWS = 10
_MOST_STOPS = 26
_MOST_EDGES = 34
_MOST_ABREAST = 7
_MOST_TANGLES = 3
_MOST_TANGLES_FOR_PAR = 7
# Each try costs a layout, so this bounds the work for a server of any size.
_MOST_TRIES = 18
_FEW_ROUTES = 4


@dataclass(frozen=True)
class Graph:
    row_of: dict[Stop, int]
    # Each edge is (upper, lower), whichever way it was walked.
    edges: list[Edge]
    walked: frozenset[Edge]

    @property
    def rows(self) -> int:
        return max(self.row_of.values()) + 1


def merge(paths: Sequence[Path]) -> Graph:
    """Earlier paths decide which way is down; a move that would close a loop runs upwards."""
    start, goal = paths[0][0], paths[0][-1]
    below: dict[Stop, list[Stop]] = {stop: [] for path in paths for stop in path}
    moves = list(dict.fromkeys(move for path in paths for move in pairwise(path)))
    for source, target in moves:
        if source == target:
            continue
        upwards = source == goal or (target != goal and _leads_to(below, target, source))
        upper, lower = (target, source) if upwards else (source, target)
        if lower not in below[upper]:
            below[upper].append(lower)
    edges = [(upper, lower) for upper, lowers in below.items() for lower in lowers]
    return Graph(_rows(below, start, goal), edges, frozenset(moves))


def ever_shorter(routes: Sequence[Sequence[str]], keep: Collection[str]) -> Iterator[list[Path]]:
    """The routes in full, then with more and more folded of each stretch between junctions."""
    yield [unfolded(words) for words in routes]
    before, after = defaultdict(set), defaultdict(set)
    for words in routes:
        for source, target in pairwise(words):
            after[source].add(target)
            before[target].add(source)

    def foldable(word: str) -> bool:
        return word not in keep and len(before[word]) == len(after[word]) == 1

    stretches = [[(free, [*run]) for free, run in groupby(words, foldable)] for words in routes]
    longest = max((len(run) for route in stretches for free, run in route if free), default=0)
    for length in _FOLDED_LENGTHS:
        if length < longest:
            yield [
                [
                    stop
                    for free, run in route
                    for stop in (fold_middle(run, length) if free else unfolded(run))
                ]
                for route in stretches
            ]


def _leads_to(below: dict[Stop, list[Stop]], source: Stop, target: Stop) -> bool:
    seen, waiting = {source}, [source]
    while waiting:
        fresh = [stop for stop in below[waiting.pop()] if stop not in seen]
        seen.update(fresh)
        waiting += fresh
    return target in seen


def _rows(below: dict[Stop, list[Stop]], start: Stop, goal: Stop) -> dict[Stop, int]:
    bottom_up = list(TopologicalSorter(below).static_order())
    to_end = dict.fromkeys(below, 0)
    for stop in bottom_up:
        if stop != goal:
            to_end[stop] = 1 + max((to_end[lower] for lower in below[stop]), default=0)
    from_start = dict.fromkeys(below, 0)
    for stop in reversed(bottom_up):
        for lower in below[stop]:
            from_start[lower] = max(from_start[lower], from_start[stop] + 1)
    # Short routes are spread evenly over the height that the longest needs.
    return {
        stop: int(to_end[start] * from_start[stop] / max(1, from_start[stop] + to_end[stop]) + 0.5)
        for stop in below
    }


class Sizes:
    def __init__(self, route_map: RouteMap, language: Language) -> None:
        self._map, self._language = route_map, language
        words = route_map.routes[0].words
        self.ends = ((words[0],), (words[-1],))
        self.word_size = 13 if len(words[0]) <= 5 else 12
        self._widths: dict[Stop, float] = {}
        # Routes left out of the picture still count on the edges that they share with it.
        self._players: Counter[frozenset[str]] = Counter()
        for route in route_map.routes:
            for pair in set(map(frozenset, pairwise(route.words))):
                self._players[pair] += route.players
        self._crowd = max([_CROWD, *self._players.values()])

    def label(self, stop: Stop) -> str:
        if len(stop) == 1:
            return self._map.shown(stop[0])
        return Plural("+{count} word", "+{count} words", len(stop)).render(self._language)

    def width(self, stop: Stop) -> float:
        if stop in self.ends:
            return len(stop[0]) * (TILE + TILE_GAP) - TILE_GAP
        if stop not in self._widths:
            size = self.word_size if len(stop) == 1 else FOLD_SIZE
            self._widths[stop] = text_width(self.label(stop), size) + 14
        return self._widths[stop]

    def height(self, stop: Stop) -> float:
        return TILE if stop in self.ends else self.word_size + 8

    def players(self, edge: Edge) -> int:
        upper, lower = edge
        downwards, upwards = frozenset((upper[-1], lower[0])), frozenset((lower[-1], upper[0]))
        return self._players[downwards] or self._players[upwards]

    def thickness(self, players: int) -> float:
        share = max(0, players - 1) / (self._crowd - 1)
        return _THINNEST + (_THICKEST - _THINNEST) * float(share**0.7)


@dataclass(eq=False)
class Slot:
    """The place in a row of a stop, or of an edge that passes by."""

    row: int
    width: float
    stop: Stop | None = None
    x: float = 0
    # The slots that this one is joined to, with each edge's thickness.
    above: dict["Slot", float] = field(default_factory=dict)
    below: dict["Slot", float] = field(default_factory=dict)


@dataclass(frozen=True)
class Grid:
    rows: list[list[Slot]]
    chains: dict[Edge, list[Slot]]

    def fit(self) -> bool:
        return all(spare(row) >= LEAST_GAP * (len(row) - 1) for row in self.rows)

    def crossings(self) -> int:
        return sum(
            _crossings(left.below, right.below)
            for row in self.rows
            for left, right in combinations(row, 2)
        )


def make_grid(graph: Graph, widths: Mapping[Stop, float], thick: Mapping[Edge, float]) -> Grid:
    slots = {stop: Slot(row, widths[stop], stop) for stop, row in graph.row_of.items()}
    rows: list[list[Slot]] = [[] for _ in range(graph.rows)]
    chains = {}
    for edge in graph.edges:
        top, bottom = slots[edge[0]], slots[edge[1]]
        passing = [Slot(row, thick[edge]) for row in range(top.row + 1, bottom.row)]
        chains[edge] = [top, *passing, bottom]
        for upper, lower in pairwise(chains[edge]):
            upper.below[lower] = lower.above[upper] = thick[edge]

    # Depth first, so that the slots of one branch start out on the same side.
    def visit(slot: Slot) -> None:
        if slot not in rows[slot.row]:
            slot.x = len(rows[slot.row])
            rows[slot.row].append(slot)
            for lower in slot.below:
                visit(lower)

    visit(next(iter(slots.values())))
    return Grid(rows, chains)


def untangle(grid: Grid) -> int:
    """Reorder the rows so that few edges cross, and return how many still do."""
    fewest, best = grid.crossings(), [list(row) for row in grid.rows]
    for sweep in range(_ORDERING_SWEEPS):
        if not fewest:
            break
        downwards = sweep % 2 == 1
        for row in grid.rows if downwards else reversed(grid.rows):
            row.sort(key=lambda slot: centre_of(slot.above if downwards else slot.below, slot.x))
            _number(row)
        for row in grid.rows:
            _swap_neighbours(row)
        if (crossings := grid.crossings()) < fewest:
            fewest, best = crossings, [list(row) for row in grid.rows]
    grid.rows[:] = best
    for row in best:
        _number(row)
    return fewest


def spare(row: list[Slot]) -> float:
    return WIDTH - 2 * MARGIN - sum(slot.width for slot in row)


def _number(row: list[Slot]) -> None:
    for place, slot in enumerate(row):
        slot.x = place


def centre_of(pulls: Mapping[Slot, float], otherwise: float) -> float:
    if not pulls:
        return otherwise
    return sum(slot.x * pull for slot, pull in pulls.items()) / sum(pulls.values())


def _crossings(from_left: Mapping[Slot, float], from_right: Mapping[Slot, float]) -> int:
    return sum(left.x > right.x for left in from_left for right in from_right)


def _swap_neighbours(row: list[Slot]) -> None:
    for place in range(len(row) - 1):
        left, right = row[place : place + 2]
        now = _crossings(left.above, right.above) + _crossings(left.below, right.below)
        if now > _crossings(right.above, left.above) + _crossings(right.below, left.below):
            row[place : place + 2] = right, left
            _number(row)


@dataclass(frozen=True)
class Selection:
    routes: list[TakenRoute]
    graph: Graph
    grid: Grid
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
        return Selection([first], graph, _grid(graph, sizes))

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
    # A route that only recombines the edges of others is in the picture too.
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
    if graph is None or len(graph.row_of) > _MOST_STOPS or len(graph.edges) > _MOST_EDGES:
        return None
    grid = _grid(graph, sizes)
    if not grid.fit() or max(map(len, grid.rows)) > _MOST_ABREAST:
        return None
    # An edge that runs upwards is as hard to follow as a crossing.
    upwards = sum((lower, upper) in graph.walked for upper, lower in graph.edges)
    return Selection(list(routes), graph, grid, upwards + untangle(grid))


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


def _grid(graph: Graph, sizes: Sizes) -> Grid:
    widths = {stop: sizes.width(stop) for stop in graph.row_of}
    thick = {edge: sizes.thickness(sizes.players(edge)) for edge in graph.edges}
    return make_grid(graph, widths, thick)
