"""How a ladder looks."""

from itertools import pairwise

from bot.puzzles.game import Trail
from bot.puzzles.graph import differences
from bot.puzzles.ladder.rules import end_of
from bot.services.play import Position
from bot.storage.puzzles import StoredPuzzle
from bot.words.spelling import Spelling
from cogs.ui.screen import PRIMARY, Button, button

RULE = "Change one letter at a time. Every step must be a word."
PROMPT = ("Your next word, or several", "cord card ward")
_RUNGS_SHOWN = 20


def headline(puzzle: StoredPuzzle, spelling: Spelling) -> str:
    return spelling.capitals(f"{puzzle.start} → {puzzle.goal}")


def rules(puzzle: StoredPuzzle, spelling: Spelling) -> str:
    return RULE


def answer(solution: tuple[str, ...], spelling: Spelling) -> str:
    return spelling.capitals(" → ".join(solution))


def rungs(trail: Trail, spelling: Spelling) -> list[str]:
    """Each word with its changed letter in bold and underlined."""
    lines = [f"` 0` {spelling.capitals(trail[0])}"]
    for step, (before, after) in enumerate(pairwise(trail), 1):
        word, (place,) = spelling.capitals(after), differences(before, after)
        lines.append(f"`{step:2}` {word[:place]}**__{word[place]}__**{word[place + 1 :]}")
    return lines


def shortened(lines: list[str]) -> list[str]:
    return lines if len(lines) <= _RUNGS_SHOWN else [lines[0], "⋮", *lines[2 - _RUNGS_SHOWN :]]


def picture(position: Position) -> str:
    seat = position.seat
    lines = shortened(rungs(position.board.steps, seat.lexicon.spelling))
    if not position.status.finished:
        goal = seat.lexicon.spelling.capitals(end_of(seat.puzzle.puzzle))
        lines += [f"`{len(position.board.steps):2}` …", f"🏁 {goal}"]
    return "\n".join(lines)


def controls(position: Position) -> list[list[Button]]:
    puzzle_id, moves = position.seat.puzzle.id, len(position.board.steps) - 1
    if position.status.finished:
        return [[button("Try again", "move", puzzle_id, 0)]]
    return [
        [
            button("Add words", "type", puzzle_id, style=PRIMARY),
            # The trailing word keeps the two ids apart when both go back to the start.
            button("Undo", "move", puzzle_id, max(moves - 1, 0), "undo", disabled=not moves),
            button("Restart", "move", puzzle_id, 0, disabled=not moves),
        ]
    ]
