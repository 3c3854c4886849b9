"""Spacing ordered rows across the picture, so that links run as straight as they can."""

from collections.abc import Sequence

from cogs.pictures.canvas import MARGIN, WIDTH
from cogs.pictures.route_map.lanes import LEAST_GAP, Lanes, Slot, centre_of, spare

_WIDEST_GAP = 36
_SWEEPS = 10
_CORNER = 5
_PORT_GAP = 5


def spread(lanes: Lanes) -> None:
    """Give each slot its x."""
    pulls = {slot: _pulls(slot) for row in lanes.rows for slot in row}
    for sweep in range(_SWEEPS):
        for row in reversed(lanes.rows) if sweep % 2 else lanes.rows:
            centred = sweep == 0 or row in (lanes.rows[0], lanes.rows[-1])
            places = _pack(
                wishes=[WIDTH / 2 if centred else centre_of(pulls[slot], slot.x) for slot in row],
                weights=[sum(pulls[slot].values()) or 1 for slot in row],
                widths=[slot.width for slot in row],
                gap=min(_WIDEST_GAP, max(LEAST_GAP, spare(row) / (len(row) + 1))),
                span=(MARGIN, WIDTH - MARGIN),
            )
            for slot, x in zip(row, places, strict=True):
                slot.x = x
    for run in _runs(lanes):
        _straighten(run, lanes)


def ports(slot: Slot, links: dict[Slot, float], wishes: dict[Slot, float]) -> dict[Slot, float]:
    """Where links meet a slot: side by side, in the order of their other ends."""
    if not slot.stop or not links:
        return dict.fromkeys(links, slot.x)
    others = sorted(links, key=lambda other: other.x)
    widths = [links[other] for other in others]
    # A link or two stay near the middle of a word; many share its whole edge.
    room = min(slot.width - 2 * _CORNER, sum(widths) + slot.width * 0.2 * len(links))
    squeeze = min(1, room / sum(widths))
    widths = [width * squeeze for width in widths]
    gap = min(_PORT_GAP, (room - sum(widths)) / max(1, len(links) - 1))
    span = (slot.x - room / 2, slot.x + room / 2)
    places = _pack([wishes[other] for other in others], widths, widths, gap, span)
    return dict(zip(others, places, strict=True))


def _pulls(slot: Slot) -> dict[Slot, float]:
    """Thick links pull hardest, so the busiest route makes the picture's spine."""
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


def _runs(lanes: Lanes) -> list[list[Slot]]:
    """The stretches without a junction, each from top to bottom."""
    ending_at: dict[Slot, list[Slot]] = {}
    for row in lanes.rows:
        for slot in row:
            if len(slot.above) == len(slot.below) == 1:
                ending_at[slot] = [*ending_at.pop(next(iter(slot.above)), []), slot]
    return sorted(ending_at.values(), key=len, reverse=True)


def _straighten(run: list[Slot], lanes: Lanes) -> None:
    """Line up as much of a run at a time as its neighbours leave room for."""
    while run:
        low, high = _leeway(run[0], lanes)
        length = 1
        for slot in run[1:]:
            least, most = _leeway(slot, lanes)
            if least > high or most < low:
                break
            low, high, length = max(low, least), min(high, most), length + 1
        part, run = run[:length], run[length:]
        x = min(max(sum(slot.x for slot in part) / length, low), high)
        for slot in part:
            slot.x = x


def _leeway(slot: Slot, lanes: Lanes) -> tuple[float, float]:
    row = lanes.rows[slot.row]
    place, gap = row.index(slot), LEAST_GAP + 2
    left = max([MARGIN, *(other.x + other.width / 2 + gap for other in row[:place])])
    right = min([WIDTH - MARGIN, *(other.x - other.width / 2 - gap for other in row[place + 1 :])])
    return min(slot.x, left + slot.width / 2), max(slot.x, right - slot.width / 2)
