"""The hints and solution that a board may show."""

from dataclasses import replace

from bot.core.days import revisions
from bot.core.days.puzzles import StoredPuzzle
from bot.core.play import spoilers
from bot.core.play.position import PlayContext, Position
from bot.core.runtime import Runtime
from bot.core.servers import series
from bot.i18n import Phrase
from bot.puzzles.game import Game, Hint


async def blocked_words(runtime: Runtime, puzzle: StoredPuzzle) -> frozenset[str]:
    if series.is_shared(puzzle.series_id):
        return frozenset()
    return await runtime.db.read(
        lambda db: revisions.blocked_now(db, puzzle.series_id, puzzle.list_id)
    )


async def why_help_waits(runtime: Runtime, context: PlayContext, word: str) -> Phrase | None:
    """Why the way on from `word` can't be shown yet: it could be another open puzzle's."""
    puzzle, player = context.puzzle, context.player
    is_chosen = puzzle.mode.set_by_member and puzzle.goal
    if puzzle.mode.solo:
        reason = await spoilers.why_copy_waits(runtime, player, puzzle)
    elif is_chosen:
        reason = await spoilers.why_length_waits(runtime, player, puzzle.game, len(word))
    else:
        reason = await spoilers.why_twin_waits(runtime, player, puzzle)
    if reason or puzzle.mode.scheduled or not puzzle.goal:
        return reason
    onward = replace(puzzle.puzzle, start=word)
    question = (onward, context.lexicon, await blocked_words(runtime, puzzle))
    route = await runtime.workers.in_thread(player.queue_key, context.game.solve, *question)
    if is_chosen:
        return await spoilers.why_words_wait(runtime, player, puzzle.game, route[1:-1], puzzle.id)
    return await spoilers.why_route_waits(runtime, player, puzzle.game, route) if route else None


async def hints_by_move(runtime: Runtime, position: Position) -> list[list[Hint]]:
    """Hints for the next move come first. A move has at most a vague hint and a plain one."""
    context = position.context
    blocked = await blocked_words(runtime, context.puzzle)
    question = (context.puzzle.puzzle, context.lexicon, position.board.route, blocked)
    found = await runtime.workers.in_thread(context.player.queue_key, context.game.hints, *question)
    return [found[at : at + 2] for at in range(0, len(found), 2)]


async def _clues(runtime: Runtime, position: Position) -> tuple[Phrase, ...]:
    context = position.context
    if type(context.game).clues is Game.clues:
        return ()  # A game without any need not wait for a search thread.
    if await why_help_waits(runtime, context, context.puzzle.start):
        return ()
    blocked = await blocked_words(runtime, context.puzzle)
    question = (context.puzzle.puzzle, context.lexicon, position.board.played, blocked)
    return tuple(
        await runtime.workers.in_thread(context.player.queue_key, context.game.clues, *question)
    )


async def with_help(runtime: Runtime, position: Position) -> Position:
    paid = position.board.hints.split()
    if not position.board.final:
        if position.at_par:
            return position
        if position.board.missed_par:
            position = replace(position, clues=await _clues(runtime, position))
        moves = await hints_by_move(runtime, position) if paid else []
        outdone = {each.key for move in moves if move[-1].key in paid for each in move[:-1]}
        shown = {each.key: each for move in moves for each in move if each.key not in outdone}
        return replace(position, hints=tuple(shown[key] for key in paid if key in shown))
    if not position.shows_solution:
        return replace(position, withheld=spoilers.REMOVED)
    return await with_solution(runtime, position)


async def with_solution(runtime: Runtime, position: Position) -> Position:
    """Adds the solution, or else why it must wait."""
    context = position.context
    if reason := await why_help_waits(runtime, context, context.puzzle.start):
        return replace(position, withheld=reason)
    blocked = await blocked_words(runtime, context.puzzle)
    solve = context.game.solve
    solution = await runtime.workers.in_thread(
        context.player.queue_key, solve, context.puzzle.puzzle, context.lexicon, blocked
    )
    return replace(position, solution=solution)
