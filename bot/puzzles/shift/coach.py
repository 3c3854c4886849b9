"""Hints and reviews for locks."""

from collections.abc import Set

from bot.puzzles.game import Hint, Puzzle, Review, Trail
from bot.puzzles.graph import differences
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.generator import RUNNER_UP_SLACK
from bot.puzzles.shift.rules import dial_of, solve
from bot.puzzles.shift.search import nearest_words
from bot.puzzles.wording import counted, ordinal


def hints(puzzle: Puzzle, lexicon: Lexicon, trail: Trail, hidden: Set[str]) -> list[Hint]:
    """They lead to whichever par word is nearest to the dials as they stand."""
    here, dial = trail[-1], dial_of(puzzle, lexicon)
    answers = solve(puzzle, lexicon, hidden)
    target = min(answers, key=lambda word: dial.distance(here, word), default=here)
    if target == here:
        return []
    place = differences(here, target)[0]
    turn, letter = dial.offset(here[place], target[place]), target[place]
    which = f"Turn the {ordinal(place)} dial"
    how = f"{'up' if turn > 0 else 'down'} {counted(abs(turn), 'place')}"
    return [
        Hint(f"{place}", f"{which}."),
        Hint(f"{place}:{letter}", f"{which} {how}, to {lexicon.spelling.capitals(letter)}."),
    ]


def review(puzzle: Puzzle, lexicon: Lexicon, trail: Trail, hidden: Set[str]) -> Review:
    near = nearest_words(lexicon, puzzle.start, puzzle.wrap, RUNNER_UP_SLACK)
    return Review(
        near_misses={
            word: moves
            for word, moves in near.items()
            if moves > puzzle.par and lexicon.is_common(word) and word not in hidden
        }
    )
