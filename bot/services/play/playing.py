"""Playing any puzzle on a private board."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from bot.errors import Refusal
from bot.puzzles.game import Game, Hint, Status, Trail, Turn
from bot.puzzles.games import GAMES
from bot.puzzles.ladder.search import common_route
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.scoring import points
from bot.runtime.runtime import Core
from bot.services.matches import matches
from bot.services.play import spoilers
from bot.services.servers.settings import NOT_SET_UP
from bot.storage.database import Connection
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
from bot.storage.tables import matches as stored_gatherings
from bot.storage.tables.boards import Board
from bot.storage.tables.members import Member
from bot.storage.tables.puzzles import StoredPuzzle
from bot.storage.tables.results import Result


class Closed(Refusal):
    """The puzzle is over. The front end offers today's instead."""

    def __init__(self, puzzle: StoredPuzzle) -> None:
        name = f"{puzzle.game.title()} #{puzzle.number}"
        reasons = {"daily": f"{name} has closed.", "replaced": f"A moderator replaced {name}."}
        noun = {"coop": "co-op", "archive": "board"}.get(puzzle.kind, puzzle.kind)
        super().__init__(reasons.get(puzzle.kind, f"That {noun} has closed."))
        self.game = puzzle.game


@dataclass(frozen=True)
class Seat:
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

    seat: Seat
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
        seat = self.seat
        return seat.game.status(seat.puzzle.puzzle, seat.lexicon, self.board.steps)

    @property
    def at_par(self) -> bool:
        return self.status == Status(self.seat.puzzle.par, True)


async def seat_at_daily(core: Core, player: Member, game: str) -> Seat:
    now = core.now()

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

    puzzle = await core.db.read(find)
    return Seat(player, puzzle, await core.library.lexicon_of(puzzle), now)


async def seat_at(core: Core, player: Member, puzzle_id: int) -> Seat:
    now = core.now()

    def find(db: Connection) -> StoredPuzzle:
        puzzle = puzzles.table.get(db, puzzle_id)
        if not puzzle or puzzle.guild_id != player.guild_id:
            raise Refusal("That puzzle is gone. Try /ladder or /shift for today's.")
        if not puzzle.is_open(now):
            raise Closed(puzzle)
        if puzzle.is_solo and puzzle.owner_id != player.user_id:
            raise Refusal("That board is someone else's. /practice gives you your own.")
        if puzzle.kind == "race" and now < stored_gatherings.of(db, puzzle.id).starts_at:
            raise Refusal("That race hasn't started yet.")
        return puzzle

    puzzle = await core.db.read(find)
    return Seat(player, puzzle, await core.library.lexicon_of(puzzle), now)


def load(db: Connection, seat: Seat) -> Position:
    puzzle, user_id = seat.puzzle, seat.player.user_id
    board, result = boards.get(db, puzzle, user_id), results.get(db, puzzle.id, user_id)
    return Position(seat, board, result, guilds.allows_sharing(db, puzzle.guild_id))


async def act(
    core: Core, seat: Seat, change: Callable[[Connection, Position], Position]
) -> Position:
    """Change a board in one transaction, if the puzzle was open when the action arrived."""

    def transact(db: Connection) -> Position:
        _check_still_open(db, seat)
        members.note_name(db, seat.player)
        before = load(db, seat)
        position = change(db, before)
        boards.table.put(db, position.board)
        if seat.puzzle.kind in stored_gatherings.KINDS and _news(position) != _news(before):
            matches.note_progress(db, seat.puzzle, seat.now)
        return position

    return await _with_help(core, await core.db.write(transact))


def _news(position: Position) -> object:
    """As much of a board as a public message follows."""
    rungs = len(position.board.steps) if position.seat.puzzle.kind == "race" else None
    return position.result, position.board.locked, rungs


def _check_still_open(db: Connection, seat: Seat) -> None:
    if puzzles.is_running_daily(db, seat.puzzle.id, seat.now):
        return  # Most answers end here, with no row to read.
    puzzle = puzzles.table.get(db, seat.puzzle.id)
    if not puzzle or not puzzle.is_open(seat.now):
        raise Closed(puzzle or seat.puzzle)
    if puzzle.kind == "daily" and (day := days.table.get(db, puzzle.guild_id, puzzle.number)):
        if day.wrapped_up:
            raise Closed(puzzle)
        if not day.posted:
            # Someone pressed its button, so it is out, whatever became of Discord's reply.
            days.table.put(db, day, posted=True)


async def look(core: Core, seat: Seat) -> Position:
    return await _with_help(core, await core.db.read(lambda db: load(db, seat)))


async def answer(core: Core, seat: Seat, text: str) -> Position:
    puzzle = seat.puzzle.puzzle
    read = partial(seat.game.read, puzzle, seat.lexicon)
    return await _take_turn(core, seat, lambda trail: read(trail, text), typed=True)


async def press(core: Core, seat: Seat, move: str) -> Position:
    puzzle = seat.puzzle.puzzle
    apply = partial(seat.game.move, puzzle, seat.lexicon)
    return await _take_turn(core, seat, lambda trail: apply(trail, move), typed=False)


async def _take_turn(
    core: Core, seat: Seat, turn_from: Callable[[Trail], Turn], *, typed: bool
) -> Position:
    def take(db: Connection, before: Position) -> Position:
        if before.board.locked:
            return before
        turn = turn_from(before.board.steps)
        board = replace(
            before.board,
            trail=" ".join(turn.trail),
            note=turn.problem and f"⚠️ {turn.problem}",
            unknown_word=turn.unknown_word,
        )
        after = replace(before, board=board)
        status = after.status
        if turn.problem or not status.finished:
            return after
        if typed and status.moves > seat.puzzle.par:
            board = replace(board, missed_par=True)
        return replace(after, board=board, result=_count_finish(db, after, status.moves))

    return await act(core, seat, take)


def _count_finish(db: Connection, position: Position, moves: int) -> Result:
    puzzle, board, best = position.seat.puzzle, position.board, position.result
    score = points(puzzle.par, moves, board.hints_taken)
    if best and best.moves and (best.points, -best.moves) >= (score, -moves):
        return best
    first_at_par = bool(best and best.first_at_par) or (
        moves == puzzle.par and not board.missed_par
    )
    whose = (puzzle.id, board.user_id, puzzle.guild_id)
    result = Result(*whose, moves, board.hints_taken, score, first_at_par, board.trail)
    results.save(db, puzzle, result, best)
    return result


async def lock(core: Core, seat: Seat) -> Position:
    """Give up, or settle for the best finish so far."""

    def settle(db: Connection, before: Position) -> Position:
        if before.board.locked:
            return before
        board, result = replace(before.board, locked=True, note=None), before.result
        if not result:
            whose = (seat.puzzle.id, board.user_id, seat.puzzle.guild_id)
            result = Result(*whose, None, board.hints_taken, 0, False, board.trail)
            results.save(db, seat.puzzle, result, None)
        return replace(before, board=replace(board, unknown_word=None), result=result)

    return await act(core, seat, settle)


async def share(core: Core, seat: Seat) -> Position:
    def enqueue(db: Connection, position: Position) -> Position:
        if not position.sharing:
            raise Refusal("Sharing is turned off in this server.")
        if not position.result or position.result.moves is None:
            raise Refusal("Finish the puzzle first, and then you can share it.")
        if position.board.shared:
            raise Refusal("You've already shared this one.")
        subject = f"{seat.puzzle.id}:{seat.player.user_id}"
        waiting = deliveries.waiting(db, seat.puzzle.guild_id)
        if ("share", subject) not in {(each.kind, each.subject) for each in waiting}:
            deliveries.enqueue(db, seat.puzzle.guild_id, "share", subject, seat.now)
        return position

    return await act(core, seat, enqueue)


async def hidden_words(core: Core, puzzle: StoredPuzzle) -> frozenset[str]:
    return await core.db.read(lambda db: revisions.blocked_now(db, puzzle.guild_id, puzzle.list_id))


async def why_help_waits(core: Core, seat: Seat, word: str) -> str | None:
    """Why the way on from `word` can't be shown yet: it could be another open puzzle's."""
    puzzle, player = seat.puzzle, seat.player
    if puzzle.is_solo:
        return await spoilers.why_copy_waits(core, player, puzzle)
    if puzzle.kind != "challenge" or not puzzle.goal:
        return None
    if reason := await spoilers.why_length_waits(core, player, len(word)):
        return reason
    question = (seat.lexicon, word, puzzle.goal, await hidden_words(core, puzzle))
    route = await core.workers.in_thread(player.guild_id, common_route, *question)
    return await spoilers.why_words_wait(core, player, route[1:-1], puzzle.id)


async def hints_by_move(core: Core, position: Position) -> list[list[Hint]]:
    """The next move's come first. Each move has a vague hint and then a plain one, at most."""
    seat = position.seat
    hidden = await hidden_words(core, seat.puzzle)
    question = (seat.puzzle.puzzle, seat.lexicon, position.board.steps, hidden)
    found = await core.workers.in_thread(seat.player.guild_id, seat.game.hints, *question)
    return [found[at : at + 2] for at in range(0, len(found), 2)]


async def _with_help(core: Core, position: Position) -> Position:
    seat, paid = position.seat, position.board.hints.split()
    if not position.board.locked:
        moves = await hints_by_move(core, position) if paid and not position.at_par else []
        outdone = {each.key for move in moves if move[-1].key in paid for each in move[:-1]}
        shown = {each.key: each for move in moves for each in move if each.key not in outdone}
        return replace(position, hints=tuple(shown[key] for key in paid if key in shown))
    if reason := await why_help_waits(core, seat, seat.puzzle.start):
        return replace(position, withheld=reason)
    hidden = await hidden_words(core, seat.puzzle)
    solve = seat.game.solve
    solution = await core.workers.in_thread(
        seat.player.guild_id, solve, seat.puzzle.puzzle, seat.lexicon, hidden
    )
    return replace(position, solution=solution)
