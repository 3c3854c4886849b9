"""Hints and reviews for ladders."""

from collections.abc import Set
from itertools import pairwise

from bot.puzzles.game import MAX_MOVES, Hint, Puzzle, Review, Route
from bot.puzzles.graph import differences
from bot.puzzles.ladder.rules import goal_of
from bot.puzzles.ladder.search import common_route, distances, strangeness
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.wording import counted, ordinal


def hints(puzzle: Puzzle, lexicon: Lexicon, route: Route, blocked: Set[str]) -> list[Hint]:
    here, end, capitals = route[-1], goal_of(puzzle), lexicon.spelling.capitals
    if here == end:
        return []
    why = "No familiar words lead on from here"
    for kept in range(len(route), 0, -1):
        # A ladder may not repeat a word, so the rungs below are out of bounds.
        onward = common_route(lexicon, route[kept - 1], end, {*blocked, *route[: kept - 1]})
        if onward and (kept - 1) + (len(onward) - 1) <= MAX_MOVES:
            break
        if onward:
            why = f"Familiar words can't finish from here within {MAX_MOVES} moves"
    else:
        return []
    if kept < len(route):
        back = f"Undo {counted(len(route) - kept, 'word')}, back to {capitals(onward[0])}"
        return [Hint(f"undo:{onward[0]}", f"{why}. {back}.")]
    (place,) = differences(here, onward[1])
    return [
        Hint(f"{here}:{place}", f"Change the {ordinal(place)} letter of {capitals(here)}."),
        Hint(f"{here}:{onward[1]}", f"After {capitals(here)}, play {capitals(onward[1])}."),
    ]


def review(puzzle: Puzzle, lexicon: Lexicon, route: Route, blocked: Set[str]) -> Review:
    left = distances(lexicon.graph, goal_of(puzzle))
    wasted = tuple(1 + left[after] - left[before] for before, after in pairwise(route))
    slipped_from = next((word for word, cost in zip(route, wasted, strict=False) if cost), None)
    if not slipped_from:
        return Review(wasted)
    better = [
        word
        for word in lexicon.graph[slipped_from]
        if left[word] < left[slipped_from] and lexicon.is_common(word) and word not in blocked
    ]

    def difficulty(word: str) -> tuple[float, int, str]:
        onward = common_route(lexicon, word, goal_of(puzzle), blocked)
        return len(onward) or float("inf"), strangeness(lexicon, word), word

    return Review(wasted, min(better, key=difficulty, default=None))
