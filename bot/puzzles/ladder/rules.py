"""Checking a player's ladder."""

from collections.abc import Set

from bot.puzzles.game import MAX_MOVES, Puzzle, Status, Trail, Turn
from bot.puzzles.graph import differences
from bot.puzzles.ladder.search import common_route, count_routes, shortest_layers
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.typed import quoted, typed_words
from bot.puzzles.wording import counted

RESTART = "0"


def goal_of(puzzle: Puzzle) -> str:
    assert puzzle.end is not None
    return puzzle.end


def read(puzzle: Puzzle, lexicon: Lexicon, trail: Trail, text: str) -> Turn:
    words = typed_words(text, lexicon.spelling)
    if not words:
        return Turn(trail, "Type a word, or several with spaces between them.")
    fresh = climb(puzzle, lexicon, (puzzle.start,), words)
    if words[0] == puzzle.start or puzzle.end in (trail[-1], fresh.trail[-1]):
        return _afresh(puzzle, trail, fresh)
    onward = climb(puzzle, lexicon, trail, words)
    meant_as_whole = len(fresh.trail) > 1 and _moves_apart(words[-1], goal_of(puzzle)) in (0, 1)
    stuck = onward.problem and onward.trail == trail
    return _afresh(puzzle, trail, fresh) if stuck and meant_as_whole else onward


def _afresh(puzzle: Puzzle, trail: Trail, fresh: Turn) -> Turn:
    """A chain from the start replaces the ladder only if it goes somewhere new."""
    trying_again = trail[-1] == puzzle.end and len(fresh.trail) > 1
    if trying_again or fresh.trail == trail or fresh.trail != trail[: len(fresh.trail)]:
        return fresh
    again = "Try again" if trail[-1] == puzzle.end else "Undo or Restart"
    problem = fresh.problem or f"That's already on your ladder. To go back, press {again}."
    return Turn(trail, problem, fresh.unknown_word)


def move(puzzle: Puzzle, lexicon: Lexicon, trail: Trail, move: str) -> Turn:
    """`move` is RESTART or the word to take back, so that a repeated or stale Undo does nothing."""
    if move == RESTART:
        return Turn(trail[:1])
    return Turn(trail[:-1] if move == trail[-1] != puzzle.start else trail)


def status(puzzle: Puzzle, lexicon: Lexicon, trail: Trail) -> Status:
    return Status(len(trail) - 1, trail[-1] == puzzle.end)


def solve(puzzle: Puzzle, lexicon: Lexicon, blocked: Set[str]) -> Trail:
    return common_route(lexicon, puzzle.start, goal_of(puzzle), blocked)


def count_answers(puzzle: Puzzle, lexicon: Lexicon) -> int:
    layers = shortest_layers(lexicon.graph, puzzle.start, goal_of(puzzle))
    return count_routes(lexicon.graph, layers) if layers else 0


def _moves_apart(word: str, other: str) -> int | None:
    return len(differences(word, other)) if len(word) == len(other) else None


def climb(puzzle: Puzzle, lexicon: Lexicon, trail: Trail, words: list[str]) -> Turn:
    # Players often repeat the word they stand on before going further.
    if words[0] == trail[-1] and (len(words) > 1 or len(trail) == 1):
        words = words[1:]
    for word in words:
        if refused := _refuse_step(puzzle, lexicon, trail, word):
            return refused
        trail = (*trail, word)
        if word == puzzle.end:
            return Turn(trail)
    if _moves_apart(trail[-1], goal_of(puzzle)) == 1:
        trail = (*trail, goal_of(puzzle))
    return Turn(trail)


def _refuse_step(puzzle: Puzzle, lexicon: Lexicon, trail: Trail, word: str) -> Turn | None:
    changed = _moves_apart(trail[-1], word)
    unknown = None
    if changed is None:
        why = f"has {counted(len(word), 'letter')}, and this ladder needs {len(puzzle.start)}"
    elif word in trail:
        why = "is already on your ladder, and a word can't be repeated"
    elif changed > 1:
        last = quoted(trail[-1], lexicon.spelling)
        why = f"changes {changed} letters of {last}. Change just one"
    elif not lexicon.accepts(word):
        why, unknown = "is not a word in this dictionary", word
    elif len(trail) >= MAX_MOVES and word != puzzle.end:
        why = f"would take you past the limit of {MAX_MOVES} moves. Undo or restart"
    else:
        return None
    return Turn(trail, f"Step {len(trail)}: {quoted(word, lexicon.spelling)} {why}.", unknown)
