"""How far a ladder repeats the dailies around it."""

from collections.abc import Sequence, Set

from bot.puzzles.game import Neighbour, Puzzle, Route
from bot.puzzles.ladder.rules import goal_of, solve
from bot.puzzles.ladder.search import shortest_routes
from bot.puzzles.lexicon import Lexicon

MOST_SHARED = 3


def of_route(route: Route, neighbours: Sequence[Neighbour]) -> int:
    """By the route that it reveals, which is quick. More for more rungs and for nearer days."""
    words, worst = set(route), 0
    for each in neighbours:
        shared = len(words.intersection(each.words))
        if each.later:
            shared = max(shared, _longest_run(route, each.waypoints))
        worst = max(worst, (shared - MOST_SHARED) * each.nearness)
    return worst


def of_par_routes(puzzle: Puzzle, lexicon: Lexicon, neighbours: Sequence[Neighbour]) -> int:
    """By how far an earlier daily's answer runs along its routes at par, in any words."""
    earlier = [each for each in neighbours if not each.later]
    if not earlier or not (routes := shortest_routes(lexicon.graph, puzzle.start, goal_of(puzzle))):
        return 0
    words = routes.words
    return max(0, *((_longest_run(e.words, words) - MOST_SHARED) * e.nearness for e in earlier))


def repeats(puzzle: Puzzle, lexicon: Lexicon, neighbours: Sequence[Neighbour]) -> bool:
    return bool(neighbours) and bool(
        of_route(solve(puzzle, lexicon, frozenset()), neighbours)
        or of_par_routes(puzzle, lexicon, neighbours)
    )


def _longest_run(route: Sequence[str], words: Set[str]) -> int:
    if words.isdisjoint(route):
        return 0
    longest = run = 0
    for word in route:
        run = run + 1 if word in words else 0
        longest = max(longest, run)
    return longest
