"""How a lock looks."""

from string import ascii_lowercase

from bot.puzzles.game import Review
from bot.puzzles.shift.rules import RESET, dial_of
from bot.puzzles.wording import counted
from bot.services.play.playing import Position
from bot.storage.tables.puzzles import StoredPuzzle
from bot.words.spelling import Spelling
from cogs.ui.screen import PRIMARY, Button, button
from cogs.ui.text import against_par, linked, listed

PROMPT = ("The word to turn the lock to", "word")
_BUTTONS_IN_A_ROW = 5
_LONGEST_DIAL_SHOWN = 100
_WORDS_LINKED = 4
_NEAR_MISSES_SHOWN = 8


def headline(puzzle: StoredPuzzle, spelling: Spelling) -> str:
    return spelling.capitals(puzzle.start)


def rules(puzzle: StoredPuzzle, spelling: Spelling) -> str:
    dial = spelling.capitals(spelling.alphabet)
    ends = f"{dial[-1]} and {dial[0]} are {'' if puzzle.wrap else 'not '}neighbours."
    text = f"Turn letters up or down the alphabet to reach any word. {ends}"
    if spelling.alphabet != ascii_lowercase:
        more = " …" if len(dial) > _LONGEST_DIAL_SHOWN else ""
        text += f" The dial: {' '.join(dial[:_LONGEST_DIAL_SHOWN])}{more}"
    return text


def answer(solution: tuple[str, ...], spelling: Spelling) -> str:
    return listed([spelling.capitals(word) for word in solution], 8)


def reveal(puzzle: StoredPuzzle, solution: tuple[str, ...], ways: int, spelling: Spelling) -> str:
    words = listed([linked(word, spelling) for word in solution], _WORDS_LINKED)
    return f"{words}\n{'The only word' if ways == 1 else f'{ways:,} words were'} at par."


def review(position: Position, found: Review) -> list[str]:
    spelling, par, status = (
        position.context.lexicon.spelling,
        position.context.puzzle.par,
        position.status,
    )
    lines = ["A tricky lock! Here's what was near."]
    if status.finished:
        word, margin = spelling.capitals(position.board.route[-1]), against_par(status.moves, par)
        cheer = "Spot on!" if position.at_par else "Lock opened!"
        lines = [f"{cheer} **{word}** took {counted(status.moves, 'move')}, {margin}."]
    if position.solution:
        lines.append(
            f"**Nearest, at {counted(par, 'move')}:** {answer(position.solution, spelling)}"
        )
    for moves in sorted(set(found.near_misses.values())):
        words = [spelling.capitals(w) for w, cost in found.near_misses.items() if cost == moves]
        lines.append(f"**Near misses, at {moves} moves:** {listed(words, _NEAR_MISSES_SHOWN)}")
    return lines


def _turned(position: Position, places: int) -> list[str | None]:
    context = position.context
    dial = dial_of(context.puzzle.puzzle, context.lexicon)
    return [dial.turned(letter, places) for letter in position.board.route[-1]]


def picture(position: Position) -> str:
    context, letters = position.context, position.board.route[-1]
    dial = dial_of(context.puzzle.puzzle, context.lexicon)
    offsets = map(dial.offset, context.puzzle.start, letters)
    rows = (
        "".join(f" {letter or ' '}  " for letter in _turned(position, +1)),
        "".join(f"[{letter}] " for letter in context.lexicon.spelling.capitals(letters)),
        "".join(f" {letter or ' '}  " for letter in _turned(position, -1)),
        "".join(f"{offset:<+4}" if offset else " ·  " for offset in offsets),
    )
    lock = "\n".join(row.rstrip() for row in rows)
    return f"```\n{lock}\n```\nCost so far: **{counted(position.status.moves, 'move')}**"


def controls(position: Position) -> list[list[Button]]:
    context = position.context
    puzzle_id, capitals = context.puzzle.id, context.lexicon.spelling.capitals
    ups, downs = (
        [
            button(
                f"{arrow} {capitals(letter or '')}".strip(),
                "move",
                puzzle_id,
                f"{place}{sign}",
                disabled=letter is None,
            )
            for place, letter in enumerate(_turned(position, places))
        ]
        for arrow, sign, places in (("▲", "+", 1), ("▼", "-", -1))
    )
    # Six dials don't fit in one of Discord's rows, so they stand three and three.
    width = len(ups) if len(ups) <= _BUTTONS_IN_A_ROW else len(ups) // 2
    untouched = position.board.route[-1] == context.puzzle.start
    return [
        *(row[at : at + width] for at in range(0, len(ups), width) for row in (ups, downs)),
        [
            button("Type a word", "type", puzzle_id, style=PRIMARY),
            button("Reset", "move", puzzle_id, RESET, disabled=untouched),
        ],
    ]
