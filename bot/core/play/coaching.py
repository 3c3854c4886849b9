"""Hints and reviews."""

from dataclasses import replace

from bot.core.cooldowns import SEARCHES
from bot.core.days import puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.play import guidance, playing, spoilers
from bot.core.play.position import PlayContext, Position
from bot.core.results import boards, results
from bot.core.results.boards import Board
from bot.core.runtime import Runtime
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.i18n import Message
from bot.puzzles import modes
from bot.puzzles.game import Review
from bot.words.meanings import Meaning, least_known

_WORDS_EXPLAINED = 3


async def hint(runtime: Runtime, context: PlayContext, taken: int, mark: str) -> Position:
    """Buy the next hint for this move, if one is left. The board shows all that are paid for.

    `taken` and `mark` are the board's when the hint was asked for. If it has changed since,
    nothing is bought.
    """
    runtime.cooldowns.spend(SEARCHES, context.player.user_id)
    if not context.puzzle.mode.coached:
        raise Refusal(modes.NOT_COACHED)
    seen = await playing.look(runtime, context)
    if seen.board.final and not seen.shows_solution:
        raise Refusal("This one is over for you, so there's no need for a hint.")
    if seen.board.final:
        raise Refusal("Your score is final, so there's no need for a hint. Try /review.")
    if seen.at_par:
        raise Refusal("You're at par already. No hint could improve on that!")
    if taken != seen.board.hints_taken or mark != seen.board.mark:
        return seen if seen.hints else unsold(seen)
    if reason := await guidance.why_help_waits(runtime, context, seen.board.route[-1]):
        raise Refusal(reason)
    offered = next(iter(await guidance.hints_by_move(runtime, seen)), [])
    if not offered and seen.status.finished:
        raise Refusal("You've finished this attempt. Start again, and I'll hint from there.")
    if not offered:
        raise Refusal("I have no hint in familiar words from here. That cost you nothing.")

    def give(_: Connection, before: Position) -> Position:
        board = before.board
        if board.final or (board.route, board.hints) != (seen.board.route, seen.board.hints):
            return before
        paid = board.hints.split()
        board = replace(board, note=None, unknown_word=None)
        if offered[-1].key in paid:
            notice = Message("I have no more hints for this move, so that cost you nothing.")
            return replace(before, board=board, notice=notice)
        paid.append(next(each.key for each in offered if each.key not in paid))
        return replace(before, board=replace(board, hints=" ".join(paid)))

    return await playing.act(runtime, context, give)


def unsold(position: Position) -> Position:
    """The board with no hint bought, for a button that is out of date."""
    notice = Message("That button is from earlier, so it cost you nothing. This is your board now.")
    board = replace(position.board, note=None, unknown_word=None)
    return replace(position, board=board, notice=notice)


async def also_playing(runtime: Runtime, daily: Position) -> list[tuple[StoredPuzzle, Board]]:
    """The other puzzles that a request for a hint might be about, newest first."""
    context, user_id = daily.context, daily.context.player.user_id

    def is_under_way(db: Connection, puzzle: StoredPuzzle) -> bool:
        if not (board := boards.find(db, puzzle.id, user_id)):
            # Opening a board stores nothing, so a member's ladder may be open on their screen.
            return puzzle.mode.solo or (puzzle.mode.set_by_member and len(daily.board.route) == 1)
        result = results.get(db, puzzle.id, user_id)
        return not board.final and not (result and result.route == board.route)

    def find(db: Connection) -> list[tuple[StoredPuzzle, Board]]:
        found = puzzles.beside(db, context.puzzle, user_id, context.now)
        return [(each, boards.get(db, each, user_id)) for each in found if is_under_way(db, each)]

    return await runtime.db.read(find)


async def review(runtime: Runtime, context: PlayContext) -> tuple[Position, Review]:
    """Makes the score final. The position comes back showing the attempt that counts."""
    runtime.cooldowns.spend(SEARCHES, context.player.user_id)
    if reason := await guidance.why_help_waits(runtime, context, context.puzzle.start):
        raise Refusal(reason)
    position = await playing.finalise(runtime, context)
    if not position.shows_solution:
        raise Refusal(spoilers.REMOVED)
    if position.result:
        position = replace(position, board=replace(position.board, route=position.result.route))
    blocked = await guidance.blocked_words(runtime, context.puzzle)
    question = (context.puzzle.puzzle, context.lexicon, position.board.route, blocked)
    return position, await runtime.workers.in_thread(
        context.player.queue_key, context.game.review, *question
    )


async def meanings(runtime: Runtime, reviewed: Position) -> tuple[Meaning, ...]:
    """What the least known words of a review mean."""
    context = reviewed.context
    words = filter(context.lexicon.accepts, (*reviewed.solution, *reviewed.board.route))
    blocked = await guidance.blocked_words(runtime, context.puzzle)
    question = (words, context.lexicon.spelling, blocked, _WORDS_EXPLAINED)
    return await runtime.workers.in_thread(context.player.queue_key, least_known, *question)
