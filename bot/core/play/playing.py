"""What a player does on a private board."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.core.days import puzzles
from bot.core.play import cards, outlook, places, spoilers, sweeps
from bot.core.play.access import Closed, Lookup, check_still_open
from bot.core.play.guidance import with_help
from bot.core.play.position import PlayContext, Position, facts_of, load, moves_charged
from bot.core.results import boards, results, streaks
from bot.core.results.results import Result
from bot.core.runtime import Runtime
from bot.core.servers import members
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.hooks import Hook
from bot.i18n import Message, Phrase, Text

Change = Callable[[Connection, Position], Position]

saved = Hook[[Connection, Position], None]()
"""A player acted on their board, which is now like this."""
remarking = Hook[[Connection, Position], list[Text]]()
"""What to say at the foot of a board."""


async def act(runtime: Runtime, on: PlayContext | Lookup, change: Change | None) -> Position:
    """Change a board in one transaction, if the puzzle was open when the action arrived.

    With no change, it notes only where the board was opened.
    """

    def transact(db: Connection) -> Position | None:
        context = on.context_at_hand(runtime, db) if isinstance(on, Lookup) else on
        return _change_board(db, context, change) if context else None

    while not (position := await runtime.db.write(transact, only=on.player.user_id)):
        assert isinstance(on, Lookup)
        on = await on.context(runtime)
    return await _for_showing(runtime, position)


async def _for_showing(runtime: Runtime, position: Position) -> Position:
    """A sweep's words take a search, so a full one is noted after the turn's transaction.

    That also covers one that was full on reaching par.
    """
    position = await sweeps.with_sweep(runtime, position)
    if position.sweep and (puzzle := position.sweep.to_mark):
        with suppress(Closed):
            return await act(runtime, position.context, partial(sweeps.mark_full, puzzle))
    return await with_help(runtime, position)


def _change_board(db: Connection, context: PlayContext, change: Change | None) -> Position:
    member = context.player if isinstance(context.player, Member) else None
    known = facts_of(db, context)
    if not known.is_running:
        check_still_open(db, context)
        known = facts_of(db, context)
    if member and known.tracked and not known.name and change:
        members.note_name(db, member)  # A feature's scores may refer to the member's row.
    position = before = load(db, context, known)
    if change:
        position = change(db, before)
        boards.save(db, position.board)
        saved(db, position)
    places.note(db, before, position, known, begun=bool(change or known.has_board))
    if member and position.result != before.result and known.tracked:
        results.earned(db, context.puzzle, member.user_id, member, context.now)
    if member and position.result != before.result:
        position = cards.join(db, position)
    if _news(position) != _news(before):
        puzzles.changed(db, context.puzzle, context.now)
    return _with_outlook(db, position)


def _with_outlook(db: Connection, position: Position) -> Position:
    if remarks := tuple(line for lines in remarking(db, position) for line in lines):
        position = replace(position, remarks=remarks)
    puzzle, user_id, now = position.context.puzzle, position.board.user_id, position.context.now
    if puzzle.mode.rated:
        at_stake = (each.id for each in spoilers.rated_of(db, user_id, now))
        return replace(position, at_stake=puzzle.id in at_stake)
    is_over = position.result and (position.board.final or position.status.finished)
    if not puzzle.mode.scheduled or not is_over:
        return position
    return replace(position, outlook=outlook.of(db, puzzle, user_id, now))


def _news(position: Position) -> object:
    """As much of a board as a public message follows."""
    words = len(position.board.route) if position.context.puzzle.mode.timed else None
    return position.result, position.board.final, words


async def look(runtime: Runtime, context: PlayContext) -> Position:
    """Opening a board doesn't begin it, but it does tell where the person plays."""

    def read(db: Connection) -> tuple[Position, bool, Phrase | None]:
        known = facts_of(db, context)
        position = load(db, context, known)
        arriving = (
            context.original
            and not position.participant
            and (position.result or position.board.turns)
        )
        notice = None
        if context.puzzle.mode.scheduled and not position.result and not position.board.turns:
            notice = streaks.freeze_notice(db, context.puzzle, context.player.user_id, context.now)
        return (
            _with_outlook(db, position),
            bool(arriving) or places.has_news(position, known),
            notice,
        )

    position, has_news, notice = await runtime.db.read(read)
    position = await (act(runtime, context, None) if has_news else _for_showing(runtime, position))
    return replace(position, notice=notice) if notice else position


async def answer(
    runtime: Runtime, on: PlayContext | Lookup, text: str, turns: int | None = None
) -> Position:
    return await act(runtime, on, partial(_take_turn, text, turns, True))


async def press(
    runtime: Runtime, on: PlayContext | Lookup, move: str, turns: int | None = None
) -> Position:
    """`turns` is the board's when the button was drawn, for a move that is meant only there."""
    return await act(runtime, on, partial(_take_turn, move, turns, False))


def _take_turn(
    given: str, turns: int | None, typed: bool, db: Connection, before: Position
) -> Position:
    context, route = before.context, before.board.route
    if before.board.final:
        return before
    if sweeps.takes_turns(before):
        return sweeps.take_turn(given, typed, db, before)
    if before.is_unbeatable:
        return replace(before, notice=sweeps.AT_PAR if typed else None)
    if turns not in (None, before.board.turns):
        notice = Message("Your board had moved on, so that tap did nothing.")
        return replace(before, notice=notice)
    game = context.game
    turn = (game.read if typed else game.move)(context.puzzle.puzzle, context.lexicon, route, given)
    moved = turn.route != route
    refused = turn.problem and not moved
    played = () if refused else game.played(route, turn.route, typed=typed)
    board = replace(
        before.board,
        route=turn.route,
        note=turn.problem,
        unknown_word=turn.unknown_word,
        played=tuple(dict.fromkeys((*before.board.played, *played))),
        turns=before.board.turns + moved,
    )
    after = replace(before, board=board)
    status = after.status
    if turn.problem or not status.finished:
        return after
    if (typed or played) and status.moves > context.puzzle.par:
        after = replace(before, board=replace(board, missed_par=True))
    return _count_finish(db, sweeps.note_finish(after))


def _count_finish(db: Connection, position: Position) -> Position:
    puzzle, best, finish = position.context.home, position.result, position.finish

    def merit(result: Result) -> tuple[int, int]:
        return result.points, -moves_charged(puzzle, result)

    if best and merit(best) >= merit(finish):
        return position
    results.save(db, puzzle, finish, best, tracked=position.tracked)
    return replace(position, result=finish)


async def finalise(runtime: Runtime, context: PlayContext) -> Position:
    """Give up, or settle for the best finish so far."""

    def settle(db: Connection, before: Position) -> Position:
        if before.board.final:
            return before
        board, result = replace(before.board, final=True, revealed=True, note=None), before.result
        if not result:
            whose = (context.home.id, board.user_id, context.home.series_id)
            result = Result(*whose, None, board.hints_taken, 0, False, board.route)
            result = replace(result, began_at=board.began_at, finished_at=context.now)
            result = replace(result, seen_answer=before.seen_answer)
            results.save(db, context.home, result, None)
        return replace(before, board=replace(board, unknown_word=None), result=result)

    return await act(runtime, context, settle)


async def show_sweep(runtime: Runtime, context: PlayContext, *, shown: bool) -> Position:
    return await act(runtime, context, partial(sweeps.turn_to, shown))


async def share(runtime: Runtime, context: PlayContext) -> Position:
    return await act(runtime, context, cards.request)
