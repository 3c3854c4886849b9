"""The private board, around whichever game is on it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from math import ceil
from typing import NamedTuple

from discord import ButtonStyle

from bot.core.days.puzzles import StoredPuzzle
from bot.core.play.position import PlayContext, Position
from bot.core.results.boards import Board
from bot.hooks import Hook
from bot.i18n import Message, Plural, Remembered, Text, joined, layout
from bot.puzzles import modes
from bot.puzzles.game import Review
from bot.puzzles.scoring import HINT_COST
from bot.words.meanings import Meaning
from bot.words.spelling import Spelling
from cogs.framework.screens.screen import (
    BLUE,
    DANGER,
    GREEN,
    GREY,
    PRIMARY,
    SUCCESS,
    Button,
    Card,
    Screen,
    button,
    card,
)
from cogs.framework.screens.text import (
    STRICT,
    move_count,
    plain,
    point_count,
    puzzle_name,
    slip_count,
    when,
)
from cogs.framework.screens.tiles import tiled
from cogs.games import VIEWS
from cogs.games.glossary import glossary
from cogs.games.view import FULL_ROW, MOST_KEYS, move_button, type_button
from cogs.play import finish, sweep

_MOST_ROWS = 5
_TOPS_KEPT = 512
_CLUES_SHOWN = 8
_COMFORTABLE_ROW = 3
_NO_SOLUTION = Message("I can't show a solution in familiar words.")
# Translators: a button on a rated puzzle.
_LOSING_HINT = Message("Hint (a loss)")
BANNED = Message("A moderator has banned you from the rankings here. You can still play.")
# Translators: follows the player's name and a colon.
NO_VERDICT = Message("open your board to see if that counted. Not an answer? Try help.")

extra_buttons = Hook[[Position], list[Button]]()
"""What else a board offers, after Share."""


def title(puzzle: StoredPuzzle) -> Text:
    return joined(" ", (VIEWS[puzzle.game].icon, puzzle_name(puzzle)))


class Remedy(NamedTuple):
    button: Button | None = None
    why_none: Text | None = None


word_refused = Hook[[PlayContext, str], Remedy]()
"""What a player can do about a word that the dictionary lacks."""


def remedy_buttons(context: PlayContext, word: str | None) -> list[Button]:
    return [each.button for each in word_refused(context, word) if each.button] if word else []


def heading(puzzle: StoredPuzzle, spelling: Spelling) -> Text:
    headline = VIEWS[puzzle.game].headline(puzzle, spelling)
    return Message("**{puzzle}** · Par {par}", puzzle=headline, par=puzzle.par)


@lru_cache(maxsize=_TOPS_KEPT)
def _top(puzzle: StoredPuzzle, spelling: Spelling, final: bool) -> tuple[Text, Text]:
    """The title and what follows it, which are the same on every board of a puzzle."""
    # Translators: {when} reads like "in 3 hours".
    closing = Message("Closes {when}", when=when(puzzle.closes_at or 0))
    if puzzle.is_shared_daily:
        closing = Message("Shared daily · Closes {when}", when=when(puzzle.closes_at or 0))
    notes = [*([] if puzzle.mode.solo else [closing]), *([STRICT] if puzzle.strict else [])]
    small = Remembered(layout("-# {notes}", notes=joined(" · ", notes))) if notes else None
    name, whole = Remembered(title(puzzle)), joined("\n", (heading(puzzle, spelling), small))
    if final:
        return name, joined("\n", (whole, ""))
    # A picture in tiles has the puzzle's words, so only par is left to say.
    with_par = Remembered(joined(" · ", (name, Message("Par {par}", par=puzzle.par))))
    return tiled(with_par, text=name), tiled(small or "", text=joined("\n", (whole, "")))


def board(position: Position) -> Screen:
    if position.shows_sweep:
        return _sweep_board(position)
    puzzle, playing = position.context.puzzle, _is_playing(position)
    view, can_move = VIEWS[puzzle.game], _can_move(position)
    buttons = view.controls(position) if can_move else []
    keys = view.keys(position) if can_move else []
    if playing or keys:
        buttons.append(_more_button(puzzle))
    guide = view.guide(position) if playing and not position.knows_game else None
    rows = [*_in_two_rows([*buttons, *_actions(position)]), *keys]
    return Screen(_card(position, guide), rows, v2=True)


def _more_button(puzzle: StoredPuzzle) -> Button:
    # Translators: a button that shows a board's other buttons. Keep it short.
    return button(Message("More…"), "more", puzzle.id)


def _sweep_board(position: Position) -> Screen:
    """The score is left on the finish, which Back returns to."""
    puzzle = position.context.puzzle
    first = [type_button(position)._replace(style=PRIMARY), _more_button(puzzle)]
    onward = [each._replace(style=ButtonStyle.secondary) for each in finish.way_on(position)]
    keys = VIEWS[puzzle.game].keys(position.in_hand)
    rows = [first, [*onward, sweep.back_button(position)], *keys]
    return Screen(_card(position, None), rows, v2=True)


def more(position: Position, look: Button) -> Screen:
    """The board with its rules and its rarer buttons. `look` switches between tiles and text."""
    if not _can_move(position) and not position.shows_sweep:
        return board(position)
    puzzle, spelling = position.context.puzzle, position.context.lexicon.spelling
    rules = joined("\n", (VIEWS[puzzle.game].rules(puzzle, spelling), _about_slips(position)))
    rarer = rarer_buttons(position)
    # Give up is in the bottom row, so that a second tap can't land on its Yes.
    last = [_back(puzzle), *(each for each in rarer if each.style is DANGER)]
    first = [*(each for each in rarer if each not in last), look]
    return Screen(_card(position, rules), [first, last], v2=True)


def rarer_buttons(position: Position) -> list[Button]:
    """Those behind More…."""
    puzzle, board, playing = position.context.puzzle, position.board, _is_playing(position)
    restart, buttons = VIEWS[puzzle.game].restart, []
    if playing and puzzle.mode.coached:
        label = Message("Hint (−{cost})", cost=HINT_COST)
        buttons.append(_hint_button(_LOSING_HINT if position.at_stake else label, puzzle, board))
    if restart and (_can_move(position) or position.shows_sweep):
        untouched = position.in_hand.board.route[-1] == puzzle.start
        buttons.append(move_button(Message("Restart"), position, restart, disabled=untouched))
    if playing:
        buttons.append(button(Message("Give up"), "giveup", puzzle.id, style=DANGER))
    if position.shows_sweep:
        buttons.append(sweep.give_up_button(position))
    return buttons


def _back(puzzle: StoredPuzzle) -> Button:
    return button(Message("Back"), "board", puzzle.id, style=PRIMARY)


def _in_two_rows(buttons: list[Button]) -> list[list[Button]]:
    width = ceil(len(buttons) / 2) if len(buttons) > _COMFORTABLE_ROW else _COMFORTABLE_ROW
    return [buttons[:width], buttons[width:]]


def _card(position: Position, footer: Text | None) -> Card:
    puzzle, spelling = position.context.puzzle, position.context.lexicon.spelling
    view, final, finished = VIEWS[puzzle.game], position.board.final, position.status.finished
    note = position.board.note
    unknown = position.board.unknown_word
    remedies = word_refused(position.context, unknown) if note and unknown else ()
    unranked, top = _why_unranked(position), _top(puzzle, spelling, bool(final))
    said: Text | None = layout("\n⚠️ {note}", note=plain(note)) if note else None
    if note and position.board.sweep_route:  # Nothing is a mistake in a sweep.
        said = layout("\n{note}", note=plain(note))
    swept = joined("\n", ("", *sweep.lines(position))) if position.sweep else None
    if position.shows_sweep:
        return card(*top, view.picture(position.in_hand), said, swept, colour=BLUE, footer=footer)
    return card(
        *top,
        joined("\n", (unranked, "")) if unranked else None,
        None if final else view.picture(position),
        said,
        *(layout("-# {why}", why=each.why_none) for each in remedies if each.why_none),
        layout("\n{notice}", notice=position.notice) if position.notice else None,
        *(_help(position) if position.clues or position.hints else ()),
        *(_final_verdict(position) if final else _verdict(position)),
        *finish.lines(position),
        swept,
        colour=GREY if final else GREEN if finished else BLUE,
        footer=footer,
    )


def _help(position: Position) -> list[Text]:
    clues = [layout("🔎 {clue}", clue=clue) for clue in position.clues[-_CLUES_SHOWN:]]
    return [*clues, *(layout("💡 {hint}", hint=plain(hint.text)) for hint in position.hints)]


def _why_unranked(position: Position) -> Text | None:
    if position.banned and not position.context.puzzle.mode.solo:
        return BANNED
    if position.removed_here:
        return Message("Your result was removed in this server, so this one won't count here.")
    if position.set_it:
        return Message("You were shown this answer, so it counts for your streak but isn't ranked.")
    return None


def _about_slips(position: Position) -> Text | None:
    if position.context.puzzle.strict:
        return Message("Strict scoring: each word that you play and drop counts as a move.")
    if position.slips:
        return Message("A slip is a word that you played and dropped. Slips only break ties.")
    return None


def keypad(position: Position, which: str, *, refused: bool = False) -> Screen:
    """The board itself, if there is no move left to choose."""
    puzzle, note = position.context.puzzle, position.board.note
    found = _is_playing(position) and VIEWS[puzzle.game].keypad(position, which)
    if not found:
        return board(position)
    warning = layout("⚠️ {note}", note=plain(note)) if refused and note else None
    keys = [*found.keys, _back(puzzle)]
    if refused and len(found.keys) < MOST_KEYS:
        keys += remedy_buttons(position.context, position.board.unknown_word)
    rows = [keys[at : at + FULL_ROW] for at in range(0, len(keys), FULL_ROW)]
    return Screen(card(title(puzzle), *found.lines, warning), rows, v2=True)


def _is_playing(position: Position) -> bool:
    return not position.board.final and not position.status.finished


def _can_move(position: Position) -> bool:
    return not position.board.final and not position.at_par


def _best(position: Position) -> Text | None:
    result = position.result
    if not result or not result.moves:
        return None
    return joined(", ", (move_count(result.moves), point_count(result.points)))


def _final_verdict(position: Position) -> list[Text]:
    if best := _best(position):
        # Translators: {score} reads like "4 moves, 100 points".
        outcome: Text = Message("🏁 Your score is final: {score}.", score=best)
        if position.result and position.result.ace:
            outcome = joined(" ", (outcome, Message("⭐ Ace")))
    elif position.result:
        outcome = Message("🏁 You gave up, so this one scores 0.")
    else:
        outcome = Message("🏁 Your result was removed, so this one is over for you.")
    if not position.solution:
        return [outcome, position.withheld or _NO_SOLUTION]
    context = position.context
    answer = VIEWS[context.puzzle.game].answer(position.solution, context.lexicon.words)
    in_tiles = VIEWS[context.puzzle.game].answer_in_tiles(position)
    shown = tiled(
        layout("**{heading}**\n{answer}", heading=Message("Solution"), answer=in_tiles),
        text=Message("Solution: **{answer}**", answer=answer),
    )
    return [outcome, shown, *_over_par(position)]


def _over_par(position: Position) -> list[Text]:
    puzzle = position.context.puzzle
    if not puzzle.goal or len(position.solution) - 1 <= puzzle.par:
        return []
    return [Message("Familiar words can't reach par here, so my route is longer.")]


def _verdict(position: Position) -> list[Text]:
    puzzle, result, status = position.context.puzzle, position.result, position.status
    if not status.finished or not result:
        best = _best(position)
        so_far = Message("Your best so far: {score}.", score=best) if best else None
        news = [line for line in (_slips(position.slips, puzzle), so_far) if line]
        return ["", *news] if news else []
    counts = result.route == position.board.route
    shown = result if counts else position.finish
    score: Text = layout("**{points}**", points=point_count(shown.points))
    if shown.hints:
        # Translators: {points} reads like "85 points".
        score = Plural(
            "{points} with {count} hint", "{points} with {count} hints", shown.hints, points=score
        )
    struck = position.banned or position.set_it or position.removed_here
    details = (
        score,
        Message("⭐ Ace") if shown.ace else None,
        _slips(shown.slips, puzzle),
        Message("unranked") if (puzzle.mode.solo or struck) and not puzzle.mode.rated else None,
    )
    lines = ["", _solved(status.moves, puzzle.par), joined(" · ", details)]
    if puzzle.mode.rated:  # Only the first finish counts.
        return lines
    if not counts:
        lines.append(Message("Your best still counts: {score}.", score=_best(position) or ""))
    elif status.moves > puzzle.par and position.can_improve:
        lines.append(Message("You can try for fewer moves. Your best counts."))
    elif status.moves > puzzle.par:
        lines.append(Message("Scoring is strict, so another try can't beat this."))
    return lines


def _slips(count: int | None, puzzle: StoredPuzzle) -> Text | None:
    if not count:
        return None
    if puzzle.strict:
        return Plural("{count} slip, counted as a move", "{count} slips, counted as moves", count)
    return slip_count(count)


def _solved(moves: int, par: int) -> Text:
    if moves == par:
        return Plural(
            "🎉 **Solved in {count:,} move**, at par",
            "🎉 **Solved in {count:,} moves**, at par",
            moves,
        )
    return Plural(
        "🎉 **Solved in {count:,} move**, {over} over par",
        "🎉 **Solved in {count:,} moves**, {over} over par",
        moves,
        over=moves - par,
    )


def _actions(position: Position, *, reviewing: bool = False) -> list[Button]:
    puzzle, board, result = position.context.puzzle, position.board, position.result
    buttons, playing = (
        remedy_buttons(position.context, position.board.unknown_word),
        _is_playing(position),
    )
    buttons[:0] = [*finish.way_on(position), *sweep.start_button(position)]
    if position.ranks and result and result.moves and position.sharing:
        posted = position.card_is_posted
        label = Message("Shared") if posted else Message("Share")
        buttons.append(button(label, "share", puzzle.id, style=SUCCESS, disabled=posted))
    # A timed puzzle can close at any moment, and a closed puzzle has no review.
    has_review = position.shows_solution if board.final else not playing
    if has_review and puzzle.mode.coached and not reviewing:
        buttons.append(button(Message("Review"), "review", puzzle.id))
    buttons += chain(finish.routes_button(position), *extra_buttons(position))
    if not playing and puzzle.mode.repeatable:
        order = (puzzle.game, puzzle.difficulty, len(puzzle.start))
        # Translators: a button that makes another puzzle like this one.
        buttons.append(button(Message("Another"), puzzle.mode.name, *order, style=PRIMARY))
    return buttons


def _hint_button(label: Text, puzzle: StoredPuzzle, board: Board) -> Button:
    return button(label, "hint", puzzle.id, board.hints_taken, board.mark)


def which_hint(daily: Position, others: list[tuple[StoredPuzzle, Board]]) -> Screen:
    hintable = [(puzzle, board) for puzzle, board in others if puzzle.mode.coached]
    offered = (*hintable[: _MOST_ROWS - 1], (daily.context.puzzle, daily.board))
    rows = [[_hint_button(_hint_for(puzzle), puzzle, board)] for puzzle, board in offered]
    question = Plural(
        "Which puzzle is the hint for? It costs {count} point on that one.",
        "Which puzzle is the hint for? It costs {count} points on that one.",
        HINT_COST,
    )
    left_out = modes.SOME_NOT_COACHED if len(hintable) < len(others) else None
    any_rated = any(puzzle.mode.rated for puzzle, _ in offered)
    warning = Message("On a rated puzzle, a hint is a loss.") if any_rated else None
    return Screen(text=joined(" ", (question, warning, left_out)), rows=rows)


def _hint_for(puzzle: StoredPuzzle) -> Text:
    if puzzle.mode.rated:
        return Message("Hint for {puzzle} (rated)", puzzle=puzzle_name(puzzle))
    return Message("Hint for {puzzle}", puzzle=puzzle_name(puzzle))


def review(position: Position, found: Review, meanings: Iterable[Meaning]) -> Screen:
    puzzle, result = position.context.puzzle, position.result
    shown = card(
        Message("{puzzle} · Review", puzzle=title(puzzle)),
        heading(puzzle, position.context.lexicon.spelling),
        *VIEWS[puzzle.game].review(position, found),
        *(_over_par(position) if position.solution else [_NO_SOLUTION]),
        *glossary(meanings, position.context.lexicon.spelling),
        colour=GREEN if position.status.finished else GREY,
        footer=Plural(
            "Your score is final at {count} point.",
            "Your score is final at {count} points.",
            result.points if result else 0,
        ),
    )
    return Screen(shown, _in_two_rows(_actions(position, reviewing=True)), v2=True)


def confirm_giving_up(position: Position) -> Screen:
    question: Text = Message("Give up and see the solution?")
    if position.can_sweep and not position.withheld:
        question = Message("See the words that are left?")
        return _confirm_final(position, question, Message("Show the rest"), "giveup")
    if position.withheld:
        anyway = Message("Give up, though I can't show the solution yet?")
        question = joined(" ", (anyway, position.withheld))
    elif not position.solution:
        question = joined(" ", (Message("Give up?"), _NO_SOLUTION))
    return _confirm_final(position, question, Message("Yes, give up"), "giveup")


def confirm_review(position: Position) -> Screen:
    question: Text = Message("The review shows the solution, so it makes your score final.")
    if position.can_sweep:
        question = Message("The review shows the words that are left.")
    elif not position.solution and not position.withheld:
        question = joined(" ", (Message("The review makes your score final."), _NO_SOLUTION))
    return _confirm_final(position, question, Message("Show review"), "review")


def _confirm_final(position: Position, question: Text, label: Text, action: str) -> Screen:
    puzzle, result = position.context.puzzle, position.result
    warning = Message("You'll score 0, and you can't try this puzzle again.")
    if position.can_sweep:
        warning = sweep.ENDS
    elif position.at_stake:
        warning = Message("That's a loss: your rating falls, and any run ends.")
    elif result:
        warning = Plural(
            "You keep your {count} point, and you can't try this puzzle again.",
            "You keep your {count} points, and you can't try this puzzle again.",
            result.points,
        )
    yes = button(label, action, puzzle.id, "sure", style=DANGER)
    back = button(Message("Keep playing"), "board", puzzle.id, style=PRIMARY)
    in_bold = layout("**{question}**", question=question)
    # The button that asked was in the bottom row, where a second tap would land.
    return Screen(card(title(puzzle), in_bold, warning), [[yes], [back]], v2=True)


def spoiler_free_summary(position: Position, *, hidden: bool, exposed: bool) -> Message:
    """What may be said in public about an answer typed in chat, `exposed` if it is still there.

    Each follows the player's name and a colon.
    """
    if exposed:
        return NO_VERDICT
    if hidden or (position.board.sweep_route and not position.board.final):
        return Message("open your board to see how that went.")
    if position.board.final:
        return Message("your score is final, so that answer doesn't count.")
    if position.board.note:
        return Message("that didn't quite work. Open your board to see why.")
    if position.at_par:
        return Message("solved at par!")
    if position.status.finished:
        over = position.status.moves - position.context.puzzle.par
        return Plural("solved {count} over par!", "solved {count} over par!", over)
    return Message("that's on your board. Keep going!")
