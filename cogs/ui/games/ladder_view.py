"""How a ladder looks."""

from itertools import pairwise, zip_longest

from bot.puzzles.game import Review, Route
from bot.puzzles.graph import differences
from bot.puzzles.ladder.rules import RESTART, goal_of
from bot.puzzles.wording import counted
from bot.services.play.playing import Position
from bot.storage.tables.puzzles import StoredPuzzle
from bot.words.spelling import Spelling
from cogs.ui.screen import PRIMARY, Button, button
from cogs.ui.text import linked

RULE = "Change one letter at a time. Every step must be a word."
PROMPT = ("Your next word, or several", "cord card ward")
_RUNGS_SHOWN = 20
_LONGEST_LINKED = 1500


def headline(puzzle: StoredPuzzle, spelling: Spelling) -> str:
    return spelling.capitals(f"{puzzle.start} → {puzzle.goal}")


def rules(puzzle: StoredPuzzle, spelling: Spelling) -> str:
    return RULE


def answer(solution: tuple[str, ...], spelling: Spelling) -> str:
    return spelling.capitals(" → ".join(solution))


def reveal(puzzle: StoredPuzzle, solution: tuple[str, ...], ways: int, spelling: Spelling) -> str:
    route = " → ".join(linked(word, spelling) for word in solution)
    if len(route) > _LONGEST_LINKED:
        route = answer(solution, spelling)
    if len(solution) - 1 > puzzle.par:
        return f"{route}\nThe shortest route that I can show."
    return f"{route}\n{'The only par route' if ways == 1 else f'One of {ways:,} par routes'}."


def review(position: Position, found: Review) -> list[str]:
    capitals, route = position.context.lexicon.spelling.capitals, position.board.route
    marks = ["", *(f"+{cost}" if cost else "✓" for cost in found.wasted)]
    own = [f"{capitals(word)} {mark}" for word, mark in zip(route, marks, strict=True)]
    at_par = len(position.solution) - 1 == position.context.puzzle.par
    other = ["Par" if at_par else "Familiar", *map(capitals, position.solution)]
    columns = zip_longest(["You", *own], other if position.solution else (), fillvalue="")
    table = [f"{mine:<{len(route[0]) + 7}}{theirs}".rstrip() for mine, theirs in columns]
    key = ["✓ is on a shortest route. +1 or +2 is the moves it added."] if any(found.wasted) else []
    return [_remark(position, found), "```", *table, "```", *key]


def _remark(position: Position, found: Review) -> str:
    capitals, route = position.context.lexicon.spelling.capitals, position.board.route
    slip = next((step for step, cost in enumerate(found.wasted, 1) if cost), None)
    if not slip:
        if position.status.finished:
            return "Flawless! Every move was on a shortest route."
        return "You were on track all the way." if found.wasted else "Here's one way through."
    praise = "A good start! " if slip > 1 else ""
    cost = counted(found.wasted[slip - 1], "extra move")
    advice = (
        f"**{capitals(found.better)}** would have kept you on track."
        if found.better
        else "Only an unusual word was quicker there."
    )
    return f"{praise}At move {slip}, **{capitals(route[slip])}** cost {cost}. {advice}"


def rungs(route: Route, spelling: Spelling) -> list[str]:
    """Each word with its changed letter in bold."""
    lines = [f"` 0` {spelling.capitals(route[0])}"]
    for step, (before, after) in enumerate(pairwise(route), 1):
        word, (place,) = spelling.capitals(after), differences(before, after)
        lines.append(f"`{step:2}` {word[:place]}**{word[place]}**{word[place + 1 :]}")
    return lines


def shortened(lines: list[str]) -> list[str]:
    return lines if len(lines) <= _RUNGS_SHOWN else [lines[0], "⋮", *lines[2 - _RUNGS_SHOWN :]]


def picture(position: Position) -> str:
    context = position.context
    lines = shortened(rungs(position.board.route, context.lexicon.spelling))
    if not position.status.finished:
        goal = context.lexicon.spelling.capitals(goal_of(context.puzzle.puzzle))
        lines += [f"`{len(position.board.route):2}` …", f"🏁 {goal}"]
    return "\n".join(lines)


def controls(position: Position) -> list[list[Button]]:
    puzzle_id, moves = position.context.puzzle.id, len(position.board.route) - 1
    if position.status.finished:
        return [[button("Try again", "move", puzzle_id, RESTART)]]
    return [
        [
            button("Add words", "type", puzzle_id, style=PRIMARY),
            button("Undo", "move", puzzle_id, position.board.route[-1], disabled=not moves),
            button("Restart", "move", puzzle_id, RESTART, disabled=not moves),
        ]
    ]
