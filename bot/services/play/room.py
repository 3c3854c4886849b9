"""The solvers' room: a private thread for those who can't improve any of the day's scores.

A replaced puzzle gets a new room, because everyone in the old one has something to play again.
"""

from dataclasses import dataclass

from bot.runtime.runtime import Runtime
from bot.services.play.position import Position, can_improve
from bot.storage.connection import Connection
from bot.storage.subjects import TendRoom
from bot.storage.tables import boards, days, deliveries, guilds, puzzles, results, rooms
from bot.storage.tables.boards import Board
from bot.storage.tables.days import Day
from bot.storage.tables.puzzles import StoredPuzzle
from bot.storage.tables.results import Result

# Then the room goes to the back of the server's line, so a crowd holds up nothing else.
_GUESTS_AT_A_TIME = 5


@dataclass(frozen=True)
class Room:
    day: Day
    puzzle_id: int
    thread_id: int | None
    replacements: int
    waiting: list[int]
    """The next few to be let in."""


def follow(db: Connection, before: Position, after: Position) -> None:
    """After each change to a board."""
    context = after.context
    if context.puzzle.mode.scheduled and before.can_improve and not after.can_improve:
        consider(db, context.puzzle.series_id, context.player.user_id, context.now)


def consider(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    """Let one player in, if they are done."""
    if not (day := _day_with_a_room(db, guild_id, now)):
        return
    dailies = puzzles.dailies(db, guild_id, day.number)
    if all(
        _is_done(each, boards.get(db, each, user_id), results.get(db, each.id, user_id))
        for each in dailies
    ):
        rooms.invite(db, guild_id, _newest(dailies), user_id)
        deliveries.enqueue(db, guild_id, TendRoom(day.number), now)


def review(db: Connection, guild_id: int, now: float) -> None:
    """Open the room to all who are done: after a post, a replacement, or turning it on."""
    if not (latest := days.latest_posted(db, guild_id)):
        return
    dailies = puzzles.dailies(db, guild_id, latest.number)
    newest = _newest(dailies)
    rooms.forget_guests_before(db, guild_id, newest)
    if _day_with_a_room(db, guild_id, now):
        for user_id in set.intersection(*(_done_with(db, each) for each in dailies)):
            rooms.invite(db, guild_id, newest, user_id)
        deliveries.enqueue(db, guild_id, TendRoom(latest.number), now)


def _day_with_a_room(db: Connection, guild_id: int, now: float) -> Day | None:
    day = days.latest_posted(db, guild_id) if guilds.has_solvers_room(db, guild_id) else None
    return day if day and now < day.closes_at else None


def _newest(dailies: list[StoredPuzzle]) -> int:
    return max(each.id for each in dailies)


def _is_done(puzzle: StoredPuzzle, board: Board, result: Result | None) -> bool:
    """A voided player has no result. They stay out, because the void may be lifted."""
    return result is not None and not can_improve(puzzle, board, result)


def _done_with(db: Connection, puzzle: StoredPuzzle) -> set[int]:
    best = {each.user_id: each for each in results.of_puzzle(db, puzzle.id)}
    return {
        board.user_id
        for board in boards.with_results(db, puzzle)
        if _is_done(puzzle, board, best.get(board.user_id))
    }


async def current(runtime: Runtime, guild_id: int) -> Room | None:
    now = runtime.now()

    def find(db: Connection) -> Room | None:
        if not (day := _day_with_a_room(db, guild_id, now)):
            return None
        newest = _newest(puzzles.dailies(db, guild_id, day.number))
        return Room(
            day,
            newest,
            rooms.thread_of(db, newest),
            rooms.replacements(db, guild_id, day.number),
            rooms.waiting(db, guild_id, newest, _GUESTS_AT_A_TIME),
        )

    return await runtime.db.read(find)


async def first_unused(runtime: Runtime, thread_ids: list[int]) -> int | None:
    return await runtime.db.read(
        lambda db: next((each for each in thread_ids if not rooms.is_taken(db, each)), None)
    )


async def record_thread(runtime: Runtime, room: Room, thread_id: int) -> None:
    await runtime.db.write(lambda db: rooms.record(db, room.puzzle_id, thread_id))


async def record_guests(runtime: Runtime, room: Room) -> None:
    """Those who were waiting have been seen to. Any others get the next turn."""
    now, guild_id = runtime.now(), room.day.series_id

    def record(db: Connection) -> None:
        for user_id in room.waiting:
            rooms.settle(db, guild_id, room.puzzle_id, user_id)
        if rooms.waiting(db, guild_id, room.puzzle_id, 1):
            deliveries.enqueue(db, guild_id, TendRoom(room.day.number), now)

    await runtime.db.write(record)
