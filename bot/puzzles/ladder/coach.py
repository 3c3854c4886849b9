"""Hints for ladders, and judging their moves."""

from collections.abc import Set
from itertools import pairwise

from bot.i18n import Message, Plural, joined
from bot.puzzles.game import MAX_MOVES, Hint, Puzzle, Review, Route, Step
from bot.puzzles.graph import differences
from bot.puzzles.ladder.rules import goal_of
from bot.puzzles.ladder.search import common_route, distances
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.wording import ordinal

_STEPS = {-1: Step.CLOSER, 0: Step.SIDEWAYS, 1: Step.AWAY}


def hints(puzzle: Puzzle, lexicon: Lexicon, route: Route, blocked: Set[str]) -> list[Hint]:
    here, goal, capitals = route[-1], goal_of(puzzle), lexicon.spelling.capitals
    if here == goal:
        return []
    why = Message("No familiar words lead on from here.")
    for kept in range(len(route), 0, -1):
        # A ladder may not repeat a word, so the earlier ones are out of bounds.
        onward = common_route(lexicon.graph, route[kept - 1], goal, {*blocked, *route[: kept - 1]})
        if onward and (kept - 1) + (len(onward) - 1) <= MAX_MOVES:
            break
        if onward:
            why = Message(
                "Familiar words can't finish from here within {most} moves.", most=MAX_MOVES
            )
    else:
        return []
    if kept < len(route):
        back = Plural(
            "Undo {count:,} word, back to {word}.",
            "Undo {count:,} words, back to {word}.",
            len(route) - kept,
            word=capitals(onward[0]),
        )
        return [Hint(f"undo:{onward[0]}", joined(" ", (why, back)))]
    (place,) = differences(here, onward[1])
    vague = Message("Change the {nth} letter of {word}.", nth=ordinal(place), word=capitals(here))
    plain = Message("After {word}, play {next}.", word=capitals(here), next=capitals(onward[1]))
    return [Hint(f"{here}:{place}", vague), Hint(f"{here}:{onward[1]}", plain)]


def steps(puzzle: Puzzle, lexicon: Lexicon, route: Route) -> list[Step]:
    left = distances(lexicon.graph, goal_of(puzzle))
    return [_STEPS[left(after) - left(before)] for before, after in pairwise(route)]


def review(puzzle: Puzzle, lexicon: Lexicon, route: Route, blocked: Set[str]) -> Review:
    graph, goal = lexicon.graph, goal_of(puzzle)
    left = distances(graph, goal)
    wasted = tuple(1 + left(after) - left(before) for before, after in pairwise(route))
    slipped_from = next((word for word, cost in zip(route, wasted, strict=False) if cost), None)
    if not slipped_from:
        return Review(wasted)
    better = [
        word
        for word in graph.neighbours(slipped_from)
        if left(word) < left(slipped_from) and lexicon.is_common(word) and word not in blocked
    ]

    def difficulty(word: str) -> tuple[float, bool, str]:
        onward = common_route(graph, word, goal, blocked)
        return len(onward) or float("inf"), word not in lexicon.words.ends, word

    return Review(wasted, min(better, key=difficulty, default=None))
