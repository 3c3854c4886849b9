"""Playing any puzzle on a private board."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from bot.errors import Refusal
from bot.puzzles.game import Game, Hint, Route, Status, Turn
from bot.puzzles.games import GAMES
from bot.puzzles.ladder.search import common_route
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.scoring import points
from bot.runtime.runtime import Runtime
from bot.services.matches import matches
from bot.services.play import spoilers
from bot.services.servers.settings import NOT_SET_UP
from bot.storage.connection import Connection
from bot.storage.subjects import PostCard
from bot.storage.tables import (
    boards,
    days,
    deliveries,
    guilds,
    members,
    puzzles,
    results,
    revisions,
)
from bot.storage.tables import matches as stored_matches
from bot.storage.tables.boards import Board
from bot.storage.tables.members import Member
from bot.storage.tables.puzzles import StoredPuzzle
from bot.storage.tables.results import Result


class Closed(Refusal):
    """The puzzle is over. The front end offers today's instead."""

    def __init__(self, puzzle: StoredPuzzle) -> None:
        name = f"{puzzle.game.title()} #{puzzle.number}"
        reasons = {
            "daily": f"A moderator replaced {name}." if puzzle.replaced else f"{name} has closed."
        }
        noun = {"coop": "co-op", "archive": "board"}.get(puzzle.mode.name, puzzle.mode.name)
        super().__init__(reasons.get(puzzle.mode.name, f"That {noun} has closed."))
        self.game = puzzle.game


@dataclass(frozen=True)
class PlayContext:
    """One player at one puzzle, as of the instant that their action arrived."""

    player: Member
    puzzle: StoredPuzzle
    lexicon: Lexicon
    now: float

    @property
    def game(self) -> Game:
        return GAMES[self.puzzle.game]


@dataclass(frozen=True)
class Position:
    """What a board shows."""

    context: PlayContext
    board: Board
    result: Result | None
    sharing: bool = False
    solution: tuple[str, ...] = ()
    withheld: str | None = None
    """Why the solution must wait."""
    hints: tuple[Hint, ...] = ()
    """Those paid for that still hold."""

    @cached_property
    def status(self) -> Status:
        context = self.context
        return context.game.status(context.puzzle.puzzle, context.lexicon, self.board.route)

    @property
    def at_par(self) -> bool:
        return self.status == Status(self.context.puzzle.par, True)


async def daily_context(runtime: Runtime, player: Member, game: str) -> PlayContext:
    now = runtime.now()

    def find(db: Connection) -> StoredPuzzle:
        puzzle = puzzles.latest_posted_daily(db, player.guild_id, game)
        if puzzle and puzzle.is_open(now):
            return puzzle
        guild = guilds.get(db, player.guild_id)
        if guild.channel_id is None:
            raise Refusal(NOT_SET_UP)
        if guild.paused:
            raise Refusal("The daily puzzles are paused here. Your streak is safe.")
        day = days.latest_posted(db, guild.id)
        if day and now < day.closes_at:
            raise Refusal(f"Today's post has no {game} puzzle.")
        raise Refusal("No puzzle is open right now. Try again when the next one is posted.")

    puzzle = await runtime.db.read(find)
    return PlayContext(player, puzzle, await runtime.lexicons.lexicon_of(puzzle), now)


async def context_for(runtime: Runtime, player: Member, puzzle_id: int) -> PlayContext:
    now = runtime.now()

    def find(db: Connection) -> StoredPuzzle:
        puzzle = puzzles.find(db, puzzle_id)
        if not puzzle or puzzle.guild_id != player.guild_id:
            raise Refusal("That puzzle is gone. Try /ladder or /shift for today's.")
        if not puzzle.is_open(now):
            raise Closed(puzzle)
        if puzzle.mode.solo and puzzle.owner_id != player.user_id:
            raise Refusal("That board is someone else's. /practice gives you your own.")
        if puzzle.mode.lobby and now < stored_matches.of(db, puzzle.id).starts_at:
            raise Refusal("That race hasn't started yet.")
        return puzzle

    puzzle = await runtime.db.read(find)
    return PlayContext(player, puzzle, await runtime.lexicons.lexicon_of(puzzle), now)


def load(db: Connection, context: PlayContext) -> Position:
    puzzle, user_id = context.puzzle, context.player.user_id
    board, result = boards.get(db, puzzle, user_id), results.get(db, puzzle.id, user_id)
    return Position(context, board, result, guilds.allows_sharing(db, puzzle.guild_id))


async def act(
    runtime: Runtime, context: PlayContext, change: Callable[[Connection, Position], Position]
) -> Position:
    """Change a board in one transaction, if the puzzle was open when the action arrived."""

    def transact(db: Connection) -> Position:
        _check_still_open(db, context)
        members.note_name(db, context.player)
        before = load(db, context)
        position = change(db, before)
        boards.save(db, position.board)
        if context.puzzle.mode.is_match and _news(position) != _news(before):
            matches.note_progress(db, context.puzzle, context.now)
        return position

    return await _with_help(runtime, await runtime.db.write(transact))


def _news(position: Position) -> object:
    """As much of a board as a public message follows."""
    rungs = len(position.board.route) if position.context.puzzle.mode.timed else None
    return position.result, position.board.final, rungs


def _check_still_open(db: Connection, context: PlayContext) -> None:
    if puzzles.is_running_daily(db, context.puzzle.id, context.now):
        return  # Most answers end here, with no row to read.
    puzzle = puzzles.find(db, context.puzzle.id)
    if not puzzle or not puzzle.is_open(context.now):
        raise Closed(puzzle or context.puzzle)
    if puzzle.mode.scheduled and (day := days.find(db, puzzle.guild_id, puzzle.number)):
        if day.wrapped_up:
            raise Closed(puzzle)
        if not day.posted:
            # Someone pressed its button, so it is out, whatever became of Discord's reply.
            days.mark_posted(db, day)


async def look(runtime: Runtime, context: PlayContext) -> Position:
    return await _with_help(runtime, await runtime.db.read(lambda db: load(db, context)))


async def answer(runtime: Runtime, context: PlayContext, text: str) -> Position:
    puzzle = context.puzzle.puzzle
    read = partial(context.game.read, puzzle, context.lexicon)
    return await _take_turn(runtime, context, lambda route: read(route, text), typed=True)


async def press(runtime: Runtime, context: PlayContext, move: str) -> Position:
    puzzle = context.puzzle.puzzle
    apply = partial(context.game.move, puzzle, context.lexicon)
    return await _take_turn(runtime, context, lambda route: apply(route, move), typed=False)


async def _take_turn(
    runtime: Runtime, context: PlayContext, turn_from: Callable[[Route], Turn], *, typed: bool
) -> Position:
    def take(db: Connection, before: Position) -> Position:
        if before.board.final:
            return before
        turn = turn_from(before.board.route)
        board = replace(
            before.board,
            route=turn.route,
            note=turn.problem and f"⚠️ {turn.problem}",
            unknown_word=turn.unknown_word,
        )
        after = replace(before, board=board)
        status = after.status
        if turn.problem or not status.finished:
            return after
        if typed and status.moves > context.puzzle.par:
            board = replace(board, missed_par=True)
        return replace(after, board=board, result=_count_finish(db, after, status.moves))

    return await act(runtime, context, take)


def _count_finish(db: Connection, position: Position, moves: int) -> Result:
    puzzle, board, best = position.context.puzzle, position.board, position.result
    score = points(puzzle.par, moves, board.hints_taken)
    if best and best.moves and (best.points, -best.moves) >= (score, -moves):
        return best
    first_at_par = bool(best and best.first_at_par) or (
        moves == puzzle.par and not board.missed_par
    )
    whose = (puzzle.id, board.user_id, puzzle.guild_id)
    result = Result(*whose, moves, board.hints_taken, score, first_at_par, board.route)
    results.save(db, puzzle, result, best)
    return result


async def finalise(runtime: Runtime, context: PlayContext) -> Position:
    """Give up, or settle for the best finish so far."""

    def settle(db: Connection, before: Position) -> Position:
        if before.board.final:
            return before
        board, result = replace(before.board, final=True, note=None), before.result
        if not result:
            whose = (context.puzzle.id, board.user_id, context.puzzle.guild_id)
            result = Result(*whose, None, board.hints_taken, 0, False, board.route)
            results.save(db, context.puzzle, result, None)
        return replace(before, board=replace(board, unknown_word=None), result=result)

    return await act(runtime, context, settle)


async def share(runtime: Runtime, context: PlayContext) -> Position:
    def enqueue(db: Connection, position: Position) -> Position:
        if not position.sharing:
            raise Refusal("Sharing is turned off in this server.")
        if not position.result or position.result.moves is None:
            raise Refusal("Finish the puzzle first, and then you can share it.")
        if position.board.shared:
            raise Refusal("You've already shared this one.")
        subject = PostCard(context.puzzle.id, context.player.user_id)
        waiting = deliveries.waiting(db, context.puzzle.guild_id)
        if subject not in {each.subject for each in waiting}:
            deliveries.enqueue(db, context.puzzle.guild_id, subject, context.now)
        return position

    return await act(runtime, context, enqueue)


async def blocked_words(runtime: Runtime, puzzle: StoredPuzzle) -> frozenset[str]:
    return await runtime.db.read(
        lambda db: revisions.blocked_now(db, puzzle.guild_id, puzzle.list_id)
    )


async def why_help_waits(runtime: Runtime, context: PlayContext, word: str) -> str | None:
    """Why the way on from `word` can't be shown yet: it could be another open puzzle's."""
    puzzle, player = context.puzzle, context.player
    if puzzle.mode.solo:
        return await spoilers.why_copy_waits(runtime, player, puzzle)
    if not puzzle.mode.set_by_member or not puzzle.goal:
        return None
    if reason := await spoilers.why_length_waits(runtime, player, len(word)):
        return reason
    question = (context.lexicon, word, puzzle.goal, await blocked_words(runtime, puzzle))
    route = await runtime.workers.in_thread(player.guild_id, common_route, *question)
    return await spoilers.why_words_wait(runtime, player, route[1:-1], puzzle.id)


async def hints_by_move(runtime: Runtime, position: Position) -> list[list[Hint]]:
    """The next move's come first. Each move has a vague hint and then a plain one, at most."""
    context = position.context
    blocked = await blocked_words(runtime, context.puzzle)
    question = (context.puzzle.puzzle, context.lexicon, position.board.route, blocked)
    found = await runtime.workers.in_thread(context.player.guild_id, context.game.hints, *question)
    return [found[at : at + 2] for at in range(0, len(found), 2)]


async def _with_help(runtime: Runtime, position: Position) -> Position:
    context, paid = position.context, position.board.hints.split()
    if not position.board.final:
        moves = await hints_by_move(runtime, position) if paid and not position.at_par else []
        outdone = {each.key for move in moves if move[-1].key in paid for each in move[:-1]}
        shown = {each.key: each for move in moves for each in move if each.key not in outdone}
        return replace(position, hints=tuple(shown[key] for key in paid if key in shown))
    if reason := await why_help_waits(runtime, context, context.puzzle.start):
        return replace(position, withheld=reason)
    blocked = await blocked_words(runtime, context.puzzle)
    solve = context.game.solve
    solution = await runtime.workers.in_thread(
        context.player.guild_id, solve, context.puzzle.puzzle, context.lexicon, blocked
    )
    return replace(position, solution=solution)
