"""Checking a player's lock. A route is a typed chain of states, or just the start and the dials."""

from collections.abc import Set
from itertools import pairwise

from bot.puzzles.game import MAX_MOVES, Puzzle, Route, Status, Turn
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import Dial
from bot.puzzles.shift.search import nearest_words
from bot.puzzles.typed import quoted, typed_words
from bot.puzzles.wording import counted

RESET = "reset"


def dial_of(puzzle: Puzzle, lexicon: Lexicon) -> Dial:
    return Dial(lexicon.spelling.alphabet, puzzle.wrap)


def read(puzzle: Puzzle, lexicon: Lexicon, route: Route, text: str) -> Turn:
    states = typed_words(text, lexicon.spelling)
    if len(states) > 1 and states[0] == puzzle.start:
        del states[0]
    if not states:
        return Turn(route, "Type the word you want the lock to show.")
    if len(states) > MAX_MOVES:
        return Turn(route, f"A chain can have at most {MAX_MOVES} moves. Just type its last word.")
    dial = dial_of(puzzle, lexicon)
    is_chain = len(states) > 1
    for step, (before, state) in enumerate(pairwise((puzzle.start, *states)), 1):
        if len(state) != len(before):
            why = f"has {counted(len(state), 'letter')}, and this lock has {len(before)}"
        elif not dial.holds(state):
            why = "has a letter that isn't on the dials"
        elif is_chain and (gap := dial.distance(before, state)) != 1:
            why = f"is {gap} moves from {quoted(before, lexicon.spelling)}, not 1"
        else:
            continue
        where = f"Step {step}: " if is_chain else ""
        return Turn(route, f"{where}{quoted(state, lexicon.spelling)} {why}.")
    if not lexicon.accepts(word := states[-1]):
        problem = f"{quoted(word, lexicon.spelling)} is not a word in this dictionary."
        return Turn(route, problem, word)
    return Turn((puzzle.start, *states))


def move(puzzle: Puzzle, lexicon: Lexicon, route: Route, move: str) -> Turn:
    """`move` is RESET, or a dial's index and a direction, such as `2+`."""
    if move == RESET:
        return Turn((puzzle.start,))
    letters, place = route[-1], int(move[:-1])
    letter = dial_of(puzzle, lexicon).turned(letters[place], 1 if move[-1] == "+" else -1)
    if letter is None:
        return Turn(route, "That dial is at the end of the alphabet.")
    return Turn((puzzle.start, letters[:place] + letter + letters[place + 1 :]))


def status(puzzle: Puzzle, lexicon: Lexicon, route: Route) -> Status:
    dial = dial_of(puzzle, lexicon)
    moves = sum(dial.distance(before, after) for before, after in pairwise(route))
    return Status(moves, lexicon.accepts(route[-1]))


def solve(puzzle: Puzzle, lexicon: Lexicon, blocked: Set[str]) -> tuple[str, ...]:
    at_par = nearest_words(lexicon, puzzle.start, puzzle.wrap)
    return tuple(word for word in at_par if lexicon.is_common(word) and word not in blocked)


def count_answers(puzzle: Puzzle, lexicon: Lexicon) -> int:
    return len(nearest_words(lexicon, puzzle.start, puzzle.wrap))
