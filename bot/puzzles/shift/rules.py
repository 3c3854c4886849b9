"""Checking a player's lock. A route is the states as typed, or just the start and the dials."""

from collections.abc import Sequence, Set
from itertools import pairwise

from bot.i18n import Template
from bot.puzzles.game import MAX_MOVES, Puzzle, Route, Status, Turn
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import Dial, wraps
from bot.puzzles.shift.search import nearest_words
from bot.puzzles.typed import quoted, typed_words
from bot.puzzles.wording import AT_STEP, NOT_A_WORD, suggesting

RESET = "reset"

_NO_WORDS = Template("shift.no_words", "Type the word you want the lock to show.")
_TOO_LONG = Template(
    "shift.too_long", "A chain can have at most {most} moves. Just type its last word."
)
_WRONG_LENGTH = Template(
    "shift.wrong_length",
    "{word} has {count:,} letter, and this lock has {length}.",
    "{word} has {count:,} letters, and this lock has {length}.",
)
_OFF_THE_DIALS = Template("shift.off_the_dials", "{word} has a letter that isn't on the dials.")
_TOO_FAR = Template(
    "shift.too_far",
    "{word} is {count} move from {last}, not 1.",
    "{word} is {count} moves from {last}, not 1.",
)
_DIAL_STOPS = Template("shift.dial_stops", "That dial is at the end of the alphabet.")


def dial_of(puzzle: Puzzle, lexicon: Lexicon) -> Dial:
    return Dial(lexicon.spelling.alphabet, wraps(puzzle.options))


def read(puzzle: Puzzle, lexicon: Lexicon, route: Route, text: str) -> Turn:
    states = typed_words(text, lexicon.spelling)
    if len(states) > 1 and states[0] == puzzle.start:
        del states[0]
    if not states:
        return Turn(route, _NO_WORDS())
    if len(states) > MAX_MOVES:
        return Turn(route, _TOO_LONG(most=MAX_MOVES))
    dial = dial_of(puzzle, lexicon)
    is_chain = len(states) > 1
    for step, (before, state) in enumerate(pairwise((puzzle.start, *states)), 1):
        shown = quoted(state, lexicon.spelling)
        if len(state) != len(before):
            why = _WRONG_LENGTH(word=shown, count=len(state), length=len(before))
            why = suggesting(why, lexicon.suggestion(state), lexicon.spelling)
        elif not dial.holds(state):
            why = _OFF_THE_DIALS(word=shown)
        elif is_chain and (gap := dial.distance(before, state)) != 1:
            why = _TOO_FAR(word=shown, count=gap, last=quoted(before, lexicon.spelling))
        else:
            continue
        return Turn(route, AT_STEP(step=step, problem=why) if is_chain else why)
    if not lexicon.accepts(word := states[-1]):
        return Turn(route, NOT_A_WORD(word=quoted(word, lexicon.spelling)), word)
    return Turn((puzzle.start, *states))


def move(puzzle: Puzzle, lexicon: Lexicon, route: Route, move: str) -> Turn:
    """`move` is RESET, or a dial's index, a direction and the letter it turns from: `2+g`.

    That letter makes a second or late tap do nothing.
    """
    if move == RESET:
        return Turn((puzzle.start,))
    letters, place, sign, expected = route[-1], int(move[0]), move[1], move[2:]
    if letters[place] != expected:
        return Turn(route)
    letter = dial_of(puzzle, lexicon).turned(letters[place], 1 if sign == "+" else -1)
    if letter is None:
        return Turn(route, _DIAL_STOPS())
    return Turn((puzzle.start, letters[:place] + letter + letters[place + 1 :]))


def played(before: Route, after: Route, *, typed: bool) -> Sequence[str]:
    """Dials and chains pass through words for free."""
    return after[-1:] if typed else ()


def status(puzzle: Puzzle, lexicon: Lexicon, route: Route) -> Status:
    dial = dial_of(puzzle, lexicon)
    moves = sum(dial.distance(before, after) for before, after in pairwise(route))
    return Status(moves, lexicon.accepts(route[-1]))


def solve(puzzle: Puzzle, lexicon: Lexicon, blocked: Set[str]) -> tuple[str, ...]:
    at_par = nearest_words(lexicon, puzzle.start, wraps(puzzle.options))
    return tuple(word for word in at_par if lexicon.is_common(word) and word not in blocked)


def count_answers(puzzle: Puzzle, lexicon: Lexicon) -> int:
    return len(nearest_words(lexicon, puzzle.start, wraps(puzzle.options)))


def reaches_par(puzzle: Puzzle, lexicon: Lexicon, blocked: Set[str], common: bool) -> bool:
    answers = nearest_words(lexicon, puzzle.start, wraps(puzzle.options)).keys() - blocked
    return any(map(lexicon.is_common, answers)) if common else bool(answers)
