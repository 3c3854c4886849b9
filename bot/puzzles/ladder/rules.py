"""Checking a player's ladder."""

from collections.abc import Set
from operator import ne

from bot.i18n import Template
from bot.puzzles.game import MAX_MOVES, Puzzle, Route, Status, Turn
from bot.puzzles.ladder.search import common_route, shortest_routes
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.typed import quoted, typed_words
from bot.puzzles.wording import AT_STEP, NOT_A_WORD, suggesting

RESTART, ADD = "0", "+"

_NO_WORDS = Template("ladder.no_words", "Type a word, or several with spaces between them.")
_NOTHING_NEW = Template(
    "ladder.nothing_new", "That's already on your ladder. To go back, press Undo."
)
_NOTHING_NEW_AT_GOAL = Template(
    "ladder.nothing_new_at_goal", "That's already on your ladder. To go back, press Try again."
)
_WRONG_LENGTH = Template(
    "ladder.wrong_length",
    "{word} has {count:,} letter, and this ladder needs {length}.",
    "{word} has {count:,} letters, and this ladder needs {length}.",
)
_REPEATED = Template(
    "ladder.repeated", "{word} is already on your ladder, and a word can't be repeated."
)
_TOO_FAR = Template(
    "ladder.too_far",
    "{word} changes {count} letter of {last}. Change just one.",
    "{word} changes {count} letters of {last}. Change just one.",
)
_TOO_LONG = Template(
    "ladder.too_long", "{word} would take you past the limit of {most} moves. Undo or restart."
)


def goal_of(puzzle: Puzzle) -> str:
    assert puzzle.goal is not None
    return puzzle.goal


def read(puzzle: Puzzle, lexicon: Lexicon, route: Route, text: str) -> Turn:
    words = typed_words(text, lexicon.spelling)
    if not words:
        return Turn(route, _NO_WORDS())
    fresh = climb(puzzle, lexicon, (puzzle.start,), words)
    if words[0] == puzzle.start or puzzle.goal in (route[-1], fresh.route[-1]):
        return _afresh(puzzle, route, fresh)
    onward = climb(puzzle, lexicon, route, words)
    meant_as_whole = len(fresh.route) > 1 and letters_apart(words[-1], goal_of(puzzle)) in (0, 1)
    stuck = onward.problem and onward.route == route
    return _afresh(puzzle, route, fresh) if stuck and meant_as_whole else onward


def _afresh(puzzle: Puzzle, route: Route, fresh: Turn) -> Turn:
    """A route from the start replaces the ladder only if it goes somewhere new."""
    trying_again = route[-1] == puzzle.goal and len(fresh.route) > 1
    if trying_again or fresh.route == route or fresh.route != route[: len(fresh.route)]:
        return fresh
    problem = (
        fresh.problem or (_NOTHING_NEW_AT_GOAL if route[-1] == puzzle.goal else _NOTHING_NEW)()
    )
    return Turn(route, problem, fresh.unknown_word)


def move(puzzle: Puzzle, lexicon: Lexicon, route: Route, move: str) -> Turn:
    """`move` is RESTART, ADD and then a word, or the word to take back."""
    if move.startswith(ADD):
        return climb(puzzle, lexicon, route, [move.removeprefix(ADD)])
    if move == RESTART:
        return Turn(route[:1])
    return Turn(route[:-1] if move == route[-1] != puzzle.start else route)


def status(puzzle: Puzzle, lexicon: Lexicon, route: Route) -> Status:
    return Status(len(route) - 1, route[-1] == puzzle.goal)


def solve(puzzle: Puzzle, lexicon: Lexicon, blocked: Set[str]) -> Route:
    return common_route(lexicon.graph, puzzle.start, goal_of(puzzle), blocked)


def count_answers(puzzle: Puzzle, lexicon: Lexicon) -> int:
    routes = shortest_routes(lexicon.graph, puzzle.start, goal_of(puzzle))
    return routes.count() if routes else 0


def reaches_par(puzzle: Puzzle, lexicon: Lexicon, blocked: Set[str], common: bool) -> bool:
    ends = (puzzle.start, goal_of(puzzle))
    return bool(
        shortest_routes(lexicon.graph, *ends, max_moves=puzzle.par, common=common, avoid=blocked)
    )


def letters_apart(word: str, other: str) -> int | None:
    return sum(map(ne, word, other)) if len(word) == len(other) else None


def climb(puzzle: Puzzle, lexicon: Lexicon, route: Route, words: list[str]) -> Turn:
    # Players often repeat the word they stand on before going further.
    if words[0] == route[-1] and (len(words) > 1 or len(route) == 1):
        words = words[1:]
    for word in words:
        if refused := _refuse_step(puzzle, lexicon, route, word):
            return refused
        route = (*route, word)
        if word == puzzle.goal:
            return Turn(route)
    if letters_apart(route[-1], goal_of(puzzle)) == 1:
        route = (*route, goal_of(puzzle))
    return Turn(route)


def _refuse_step(puzzle: Puzzle, lexicon: Lexicon, route: Route, word: str) -> Turn | None:
    changed = letters_apart(route[-1], word)
    is_step = changed == 1 and word not in route and lexicon.accepts(word)
    if is_step and (len(route) < MAX_MOVES or word == puzzle.goal):
        return None
    shown, unknown = quoted(word, lexicon.spelling), None
    if changed is None:
        why = _WRONG_LENGTH(word=shown, count=len(word), length=len(puzzle.start))
        why = suggesting(why, lexicon.suggestion(word), lexicon.spelling)
    elif word in route:
        why = _REPEATED(word=shown)
    elif changed > 1:
        why = _TOO_FAR(word=shown, count=changed, last=quoted(route[-1], lexicon.spelling))
    elif not lexicon.accepts(word):
        why, unknown = NOT_A_WORD(word=shown), word
    else:
        why = _TOO_LONG(word=shown, most=MAX_MOVES)
    return Turn(route, AT_STEP(step=len(route), problem=why), unknown)
