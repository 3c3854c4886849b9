"""What a player does on a private board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.i18n import Message
from bot.puzzles.game import Route, Turn
from bot.runtime.runtime import Runtime
from bot.services.play import cards, copies, redraws, room
from bot.services.play.access import check_still_open
from bot.services.play.guidance import with_help
from bot.services.play.position import PlayContext, Position, footing_of, load, moves_charged
from bot.storage.connection import Connection
from bot.storage.tables import boards, members, results, tournament_scores
from bot.storage.tables.members import Member
from bot.storage.tables.results import Result


async def act(
    runtime: Runtime, context: PlayContext, change: Callable[[Connection, Position], Position]
) -> Position:
    """Change a board in one transaction, if the puzzle was open when the action arrived."""
    member = context.player if isinstance(context.player, Member) else None

    def transact(db: Connection) -> Position:
        known = footing_of(db, context)
        if not known.is_running:
            check_still_open(db, context)
            known = footing_of(db, context)
        if member and member.name != known.name:
            members.note_name(db, member)
        before = load(db, context, known)
        position = change(db, before)
        boards.save(db, position.board)
        if context.puzzle.is_shared_daily:
            copies.follow(db, before, position)
        elif known.has_room:
            room.follow(db, before, position)
        if member and position.result and known.in_tournament:
            tournament_scores.join_team(db, context.puzzle, member)
        if context.puzzle.mode.is_match and _news(position) != _news(before):
            redraws.redraw(db, context.puzzle, context.now)
        return position

    return await with_help(runtime, await runtime.db.write(transact, only=context.player.user_id))


def _news(position: Position) -> object:
    """As much of a board as a public message follows."""
    words = len(position.board.route) if position.context.puzzle.mode.timed else None
    return position.result, position.board.final, words


async def look(runtime: Runtime, context: PlayContext) -> Position:
    """Stores nothing, unless it brings a shared board that they have begun to a server."""
    position = await runtime.db.read(lambda db: load(db, context))
    arriving = position.board.turns and not position.seat
    # Even with a seat, a result from elsewhere may lack the team that their roles here give it.
    if context.original and not position.removed_here and (arriving or position.result):
        return await act(runtime, context, lambda _, found: found)
    return await with_help(runtime, position)


async def answer(
    runtime: Runtime, context: PlayContext, text: str, turns: int | None = None
) -> Position:
    puzzle = context.puzzle.puzzle
    read = partial(context.game.read, puzzle, context.lexicon)
    return await _take_turn(runtime, context, lambda route: read(route, text), turns, typed=True)


async def press(
    runtime: Runtime, context: PlayContext, move: str, turns: int | None = None
) -> Position:
    """`turns` is the board's when the button was drawn, for a move that is meant only there."""
    puzzle = context.puzzle.puzzle
    apply = partial(context.game.move, puzzle, context.lexicon)
    return await _take_turn(runtime, context, lambda route: apply(route, move), turns, typed=False)


async def _take_turn(
    runtime: Runtime,
    context: PlayContext,
    turn_from: Callable[[Route], Turn],
    turns: int | None = None,
    *,
    typed: bool,
) -> Position:
    def take(db: Connection, before: Position) -> Position:
        if before.board.final:
            return before
        if turns not in (None, before.board.turns):
            notice = Message("Your board had moved on, so that tap did nothing.")
            return replace(before, notice=notice)
        turn = turn_from(before.board.route)
        moved = turn.route != before.board.route
        refused = turn.problem and not moved
        played = () if refused else context.game.played(before.board.route, turn.route, typed=typed)
        board = replace(
            before.board,
            route=turn.route,
            note=turn.problem,
            unknown_word=turn.unknown_word,
            played=tuple(dict.fromkeys((*before.board.played, *played))),
            turns=before.board.turns + moved,
        )
        after = before.having(board, before.result)
        status = after.status
        if turn.problem or not status.finished:
            return after
        if (typed or played) and status.moves > context.puzzle.par:
            after = before.having(replace(board, missed_par=True), before.result)
        return _count_finish(db, after)

    return await act(runtime, context, take)


def _count_finish(db: Connection, position: Position) -> Position:
    puzzle, best, finish = position.context.home, position.result, position.finish

    def merit(result: Result) -> tuple[int, int]:
        return result.points, -moves_charged(puzzle, result)

    if best and merit(best) >= merit(finish):
        return position
    results.save(db, puzzle, finish, best)
    board = cards.follow(db, puzzle, position.board, position.context.now)
    return position.having(board, finish)


async def finalise(runtime: Runtime, context: PlayContext) -> Position:
    """Give up, or settle for the best finish so far."""

    def settle(db: Connection, before: Position) -> Position:
        if before.board.final:
            return before
        board, result = replace(before.board, final=True, note=None), before.result
        if not result:
            whose = (context.home.id, board.user_id, context.home.series_id)
            result = Result(*whose, None, board.hints_taken, 0, False, board.route, slips=0)
            result = replace(result, began_at=board.began_at, finished_at=context.now)
            results.save(db, context.home, result, None)
        return replace(before, board=replace(board, unknown_word=None), result=result)

    return await act(runtime, context, settle)


async def share(runtime: Runtime, context: PlayContext) -> Position:
    return await act(runtime, context, cards.request)
