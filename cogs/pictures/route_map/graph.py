"""Merging routes into one graph whose stops lie in rows, from the start down to the goal."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import groupby, pairwise

# One word, or a stretch of words folded away to save room.
Stop = tuple[str, ...]
Path = Sequence[Stop]
Link = tuple[Stop, Stop]

_FOLDED_LENGTHS = (7, 5, 3, 1)


@dataclass(frozen=True)
class Graph:
    row_of: dict[Stop, int]
    # Each link is (upper, lower), whichever way it was walked.
    links: list[Link]
    walked: frozenset[Link]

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
    links = [(upper, lower) for upper, lowers in below.items() for lower in lowers]
    return Graph(_rows(below, start, goal), links, frozenset(moves))


def _unfolded(words: Sequence[str]) -> list[Stop]:
    return [(word,) for word in words]


def ever_shorter(routes: Sequence[Sequence[str]], keep: Collection[str]) -> Iterator[list[Path]]:
    """The routes in full, then with more and more folded of each stretch between junctions."""
    yield [_unfolded(words) for words in routes]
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
                    for stop in (fold_middle(run, length) if free else _unfolded(run))
                ]
                for route in stretches
            ]


def fold_middle(words: Sequence[str], longest: int) -> list[Stop]:
    if len(words) <= longest:
        return _unfolded(words)
    head, tail = longest // 2, len(words) - (longest - 1) // 2
    return [*_unfolded(words[:head]), tuple(words[head:tail]), *_unfolded(words[tail:])]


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
