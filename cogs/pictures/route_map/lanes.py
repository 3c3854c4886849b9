"""Ordering what stands in each row.

A link that skips a row gets a lane of its own there, which is what keeps links clear of words.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations, pairwise

from cogs.pictures.canvas import MARGIN, WIDTH
from cogs.pictures.route_map.graph import Graph, Link, Stop

LEAST_GAP = 8

_ORDERING_SWEEPS = 4


@dataclass(eq=False)
class Slot:
    """The place in a row of a stop, or of a link that passes by."""

    row: int
    width: float
    stop: Stop | None = None
    x: float = 0
    # The slots that this one is linked to, with each link's thickness.
    above: dict["Slot", float] = field(default_factory=dict)
    below: dict["Slot", float] = field(default_factory=dict)


@dataclass(frozen=True)
class Lanes:
    rows: list[list[Slot]]
    chains: dict[Link, list[Slot]]

    def fit(self) -> bool:
        return all(spare(row) >= LEAST_GAP * (len(row) - 1) for row in self.rows)

    def crossings(self) -> int:
        return sum(
            _crossings(left.below, right.below)
            for row in self.rows
            for left, right in combinations(row, 2)
        )


def make_lanes(graph: Graph, widths: Mapping[Stop, float], thick: Mapping[Link, float]) -> Lanes:
    slots = {stop: Slot(row, widths[stop], stop) for stop, row in graph.row_of.items()}
    rows: list[list[Slot]] = [[] for _ in range(graph.rows)]
    chains = {}
    for link in graph.links:
        top, bottom = slots[link[0]], slots[link[1]]
        passing = [Slot(row, thick[link]) for row in range(top.row + 1, bottom.row)]
        chains[link] = [top, *passing, bottom]
        for upper, lower in pairwise(chains[link]):
            upper.below[lower] = lower.above[upper] = thick[link]

    # Depth first, so that the slots of one branch start out on the same side.
    def visit(slot: Slot) -> None:
        if slot not in rows[slot.row]:
            slot.x = len(rows[slot.row])
            rows[slot.row].append(slot)
            for lower in slot.below:
                visit(lower)

    visit(next(iter(slots.values())))
    return Lanes(rows, chains)


def untangle(lanes: Lanes) -> int:
    """Reorder the rows so that few links cross, and return how many still do."""
    fewest, best = lanes.crossings(), [list(row) for row in lanes.rows]
    for sweep in range(_ORDERING_SWEEPS):
        if not fewest:
            break
        downwards = sweep % 2 == 1
        for row in lanes.rows if downwards else reversed(lanes.rows):
            row.sort(key=lambda slot: centre_of(slot.above if downwards else slot.below, slot.x))
            _number(row)
        for row in lanes.rows:
            _swap_neighbours(row)
        if (crossings := lanes.crossings()) < fewest:
            fewest, best = crossings, [list(row) for row in lanes.rows]
    lanes.rows[:] = best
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
