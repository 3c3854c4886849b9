"""Spotting a lock's answer where it wasn't asked for: in chat or a name."""

from collections.abc import Collection

from bot.puzzles.game import Puzzle, Route
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import Dial, wraps
from bot.puzzles.shift.rules import read, status
from bot.puzzles.shift.search import RUNNER_UP_SLACK
from bot.words.spelling import Spelling


def resembles(puzzle: Puzzle, spelling: Spelling, route: Route, words: Collection[str]) -> bool:
    dial, reach = Dial(spelling.alphabet, wraps(puzzle.options)), puzzle.par + RUNNER_UP_SLACK
    return any(dial.holds(word) and dial.distance(puzzle.start, word) <= reach for word in words)


def is_answer(
    puzzle: Puzzle, lexicon: Lexicon, route: Route, text: str, is_a_command: bool
) -> bool:
    if is_a_command or (turn := read(puzzle, lexicon, route, text)).problem:
        return False
    return status(puzzle, lexicon, turn.route).moves <= puzzle.par + RUNNER_UP_SLACK
