"""The private board, around whichever game is on it."""

from bot.puzzles.game import Review
from bot.puzzles.scoring import HINT_COST, points
from bot.puzzles.wording import counted
from bot.services.dictionary.appeals import can_appeal
from bot.services.play.playing import Closed, Position
from bot.storage.tables.boards import Board
from bot.storage.tables.puzzles import StoredPuzzle
from bot.words.spelling import Spelling
from cogs.ui.games import VIEWS as VIEWS
from cogs.ui.screen import BLUE, DANGER, GREEN, GREY, PRIMARY, SUCCESS, Button, Screen, button, card
from cogs.ui.text import against_par, plain, puzzle_name, when

_MOST_ROWS = _FULL_ROW = 5
_COMFORTABLE_ROW = 3
NO_VERDICT = "open your board to see if that counted. Not an answer? Try help."


def title(puzzle: StoredPuzzle) -> str:
    return f"{VIEWS[puzzle.game].icon} {puzzle_name(puzzle)}"


def heading(puzzle: StoredPuzzle, spelling: Spelling) -> str:
    return f"**{VIEWS[puzzle.game].headline(puzzle, spelling)}** · Par {puzzle.par}"


def board(position: Position) -> Screen:
    puzzle, spelling = position.context.puzzle, position.context.lexicon.spelling
    view, locked, finished = VIEWS[puzzle.game], position.board.final, position.status.finished
    note = position.board.note
    closing = "" if puzzle.mode.solo else f" · closes {when(puzzle.closes_at or 0)}"
    embed = card(
        title(puzzle),
        heading(puzzle, spelling) + closing,
        "",
        None if locked else view.picture(position),
        note and f"\n{plain(note)}",
        *(f"💡 {plain(hint.text)}" for hint in position.hints),
        *_verdict(position),
        colour=GREY if locked else GREEN if finished else BLUE,
    )
    if not finished and not locked:
        embed.footer = view.rules(puzzle, spelling)
    rows = [] if locked or position.at_par else view.controls(position)
    last_row = rows.pop() if rows else []
    return Screen(embed, [*rows, *_spread(last_row, _actions(position), _MOST_ROWS - len(rows))])


def _spread(own: list[Button], shared: list[Button], rows_free: int) -> list[list[Button]]:
    """One row if it is short enough for a phone. Without room for two, the last buttons go."""
    if len(own) + len(shared) <= _COMFORTABLE_ROW or rows_free == 1:
        return [(own + shared)[:_FULL_ROW]]
    return [own, shared[:_FULL_ROW]]


def _verdict(position: Position) -> list[str]:
    puzzle, result, status = position.context.puzzle, position.result, position.status
    best = (
        f"{counted(result.moves, 'move')}, {result.points} points"
        if result and result.moves
        else ""
    )
    if position.board.final:
        solution = VIEWS[puzzle.game].answer(position.solution, position.context.lexicon.spelling)
        outcome = f"Your score is locked: {best}." if best else "You gave up, so this one scores 0."
        return [
            f"🔒 {outcome if result else 'Your result was removed, so this one is over for you.'}",
            f"Solution: **{solution}**"
            if solution
            else position.withheld or "I can't show a solution in familiar words.",
        ]
    if not status.finished or not result:
        return [f"\nYour best so far: {best}."] if best else []
    counts = result.moves == status.moves
    hints = result.hints if counts else position.board.hints_taken
    score = points(puzzle.par, status.moves, hints)
    margin = against_par(status.moves, puzzle.par)
    lines = [
        f"\n🎉 **Solved in {counted(status.moves, 'move')}**, {margin}",
        f"**{score} points**"
        + (f" with {counted(hints, 'hint')}" if hints else "")
        + (" · unranked" if puzzle.mode.solo else ""),
    ]
    if not counts:
        lines.append(f"Your best still counts: {best}.")
    elif status.moves > puzzle.par:
        lines.append("You can try for fewer moves. Your best counts.")
    return lines


def _actions(position: Position) -> list[Button]:
    puzzle, board, result = position.context.puzzle, position.board, position.result
    buttons = []
    if board.unknown_word and can_appeal(position.context, board.unknown_word):
        buttons.append(button("This is a word", "appeal", puzzle.id, board.unknown_word))
    playing = not board.final and not position.status.finished
    if playing and puzzle.mode.coached:
        buttons.append(_hint_button(f"Hint (−{HINT_COST})", puzzle, board))
    if playing:
        buttons.append(button("Give up", "giveup", puzzle.id, style=DANGER))
    if puzzle.mode.ranked and result and result.moves and position.sharing:
        label = "Shared" if board.shared else "Share"
        buttons.append(button(label, "share", puzzle.id, style=SUCCESS, disabled=board.shared))
    # A race can close at any moment, and a closed puzzle has no review.
    if not playing and puzzle.mode.coached:
        buttons.append(button("Review", "review", puzzle.id))
    if not playing and puzzle.mode.repeatable:
        order = (puzzle.game, puzzle.difficulty, len(puzzle.start))
        buttons.append(button("Another", "practice", *order, style=PRIMARY))
    return buttons


def _hint_button(label: str, puzzle: StoredPuzzle, board: Board) -> Button:
    return button(label, "hint", puzzle.id, board.hints_taken, board.mark)


def which_hint(daily: Position, others: list[tuple[StoredPuzzle, Board]]) -> Screen:
    hintable = [(puzzle, board) for puzzle, board in others if puzzle.mode.coached]
    rows = [
        [_hint_button(f"Hint for {puzzle_name(puzzle)}", puzzle, board)]
        for puzzle, board in (*hintable[: _MOST_ROWS - 1], (daily.context.puzzle, daily.board))
    ]
    question = f"Which puzzle is the hint for? It costs {HINT_COST} points on that one."
    racing = " Races have no hints." if len(hintable) < len(others) else ""
    return Screen(text=question + racing, rows=rows)


def review(position: Position, found: Review) -> Screen:
    puzzle, result = position.context.puzzle, position.result
    score = f"Your score is locked at {counted(result.points if result else 0, 'point')}."
    embed = card(
        f"{title(puzzle)} · Review",
        heading(puzzle, position.context.lexicon.spelling),
        *VIEWS[puzzle.game].review(position, found),
        colour=GREEN if position.status.finished else GREY,
        footer=score,
    )
    return Screen(embed, [[each for each in _actions(position) if each.label != "Review"]])


def confirm_giving_up(position: Position, why_solution_waits: str | None) -> Screen:
    question = "Give up and see the solution?"
    if why_solution_waits:
        question = f"Give up, though I can't show the solution yet? {why_solution_waits}"
    return _confirm_locking(position, question, "Yes, give up", "giveup")


def confirm_review(position: Position) -> Screen:
    question = "The review shows the solution, so it locks your score."
    return _confirm_locking(position, question, "Lock and review", "review")


def _confirm_locking(position: Position, question: str, label: str, action: str) -> Screen:
    puzzle, result = position.context.puzzle, position.result
    stake = f"You keep your {result.points} points" if result else "You'll score 0"
    warning = f"{stake}, and you can't try this puzzle again."
    yes = button(label, action, puzzle.id, "sure", style=DANGER)
    back = button("Keep playing", "board", puzzle.id, style=PRIMARY)
    return Screen(card(title(puzzle), f"**{question}**", warning), [[back, yes]])


def closed(error: Closed) -> Screen:
    today = button(f"Play today's {error.game}", "today", error.game, style=PRIMARY)
    return Screen(text=str(error), rows=[[today]])


def spoiler_free_summary(position: Position, *, hidden: bool, exposed: bool) -> str:
    """What may be said in public about an answer typed in chat, `exposed` if it is still there."""
    if exposed:
        return NO_VERDICT
    if hidden:
        return "open your board to see how that went."
    if position.board.final:
        return "your score is locked, so that answer doesn't count."
    if position.board.note:
        return "that didn't quite work. Open your board to see why."
    if position.status.finished:
        return f"solved {against_par(position.status.moves, position.context.puzzle.par)}!"
    return "that's on your board. Keep going!"
