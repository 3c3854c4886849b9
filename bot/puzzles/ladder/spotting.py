"""Spotting a ladder's answer where it wasn't asked for: in chat, a name or another ladder."""

from collections.abc import Collection, Set
from itertools import combinations, pairwise

from bot.puzzles.game import Puzzle, Route
from bot.puzzles.ladder.rules import goal_of, letters_apart, solve
from bot.puzzles.ladder.search import shortest_routes
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.typed import typed_words
from bot.words.spelling import Spelling


def resembles(puzzle: Puzzle, spelling: Spelling, route: Route, words: Collection[str]) -> bool:
    known = {puzzle.start, goal_of(puzzle), route[-1]}
    steps = sum(_is_step(*pair) for pair in pairwise(words))
    return steps > 1 or any(_is_step(word, other) for word in words for other in known)


def is_answer(
    puzzle: Puzzle, lexicon: Lexicon, route: Route, text: str, is_a_command: bool
) -> bool:
    words = typed_words(text, lexicon.spelling)
    if not words or len(words[0]) != len(puzzle.start):
        return False
    # "help held hold" is a route, but "coop coup" is a command and "is it on" is chatter.
    if steps := [_is_step(*pair) for pair in pairwise(words)]:
        return steps[0] and sum(steps) >= max(len(steps) / 2, 2 * is_a_command)
    return not is_a_command and _is_step(route[-1], words[0])


def shows_in_name(puzzle: Puzzle, spelling: Spelling, buried: Set[str], apart: Set[str]) -> bool:
    ends = (puzzle.start, goal_of(puzzle))
    return (
        any(_is_step(*pair) for pair in combinations(buried, 2))
        or any(all(_is_step(word, end) for end in ends) for word in buried)
        or any(_is_step(word, end) for word in apart for end in ends)
        or any(_could_be_a_rung(puzzle, word) for word in apart - set(ends))
    )


def _could_be_a_rung(puzzle: Puzzle, word: str) -> bool:
    """Each letter is the start's or the goal's, which anyone can work out from the post.

    Allowing for detours would withhold Mark, Rose and Bill on most days.
    """
    return all(a in (b, c) for a, b, c in zip(word, puzzle.start, goal_of(puzzle), strict=True))


def waypoints(puzzle: Puzzle, lexicon: Lexicon) -> set[str]:
    routes = shortest_routes(lexicon.graph, puzzle.start, goal_of(puzzle))
    return {*solve(puzzle, lexicon, frozenset()), *(routes.words if routes else ())}


def _is_step(word: str, other: str) -> bool:
    return letters_apart(word, other) == 1
