"""The solvers' room: a private thread for those who can't improve any of the day's scores.

A replaced puzzle gets a new room, because everyone in the old one has something to play again.
"""

from dataclasses import dataclass

from bot.core.days import days, puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.play import access, playing, sweeps
from bot.core.play.position import PlayContext, can_improve
from bot.core.results import boards, results
from bot.core.runtime import Runtime
from bot.core.servers import guilds, members
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.db.table import column
from bot.errors import Refusal
from bot.features.rooms.settings import SOLVERS_ROOM
from bot.puzzles.games import GAMES


@dataclass(frozen=True)
class Room:
    number: int
    channel_id: int | None
    puzzle_id: int
    """A room goes by the id of its day's newest puzzle."""
    thread_id: int | None
    """None until the first player joins."""
    replacements: int
    guest_is_hidden: bool
    with_sweeps: list[int]
    """The ids of the day's puzzles whose game has a sweep."""


async def open_to(runtime: Runtime, context: PlayContext) -> Room:
    """The room of the puzzle's day. Refuses a player who has something left to play for."""
    guild_id, user_id = context.member.guild_id, context.player.user_id

    def find(db: Connection) -> Room:
        guild, day = guilds.get(db, guild_id), days.latest_posted(db, guild_id)
        dailies = puzzles.dailies(db, guild_id, day.number) if day else []
        ids = [each.id for each in dailies]
        if not day or not guild[SOLVERS_ROOM] or context.puzzle.id not in ids:
            raise Refusal("There is no solvers' room for that puzzle now.")
        for each in dailies:
            _check_done(db, each, user_id)
        return Room(
            day.number,
            day.channel_id or guild.channel_id,
            max(ids),
            _thread_of(db, max(ids)),
            _replacements(db, guild_id, day.number),
            members.is_hidden(db, guild_id, user_id),
            [each.id for each in dailies if GAMES[each.game].sweep_slack is not None],
        )

    return await runtime.db.read(find)


async def sweeps_at_stake(runtime: Runtime, player: Player, room: Room) -> list[PlayContext]:
    """The room's talk would give these away, so joining ends them."""
    contexts = [await access.context_for(runtime, player, each) for each in room.with_sweeps]
    return [each for each in contexts if sweeps.is_at_stake(await playing.look(runtime, each))]


def _thread_of(db: Connection, puzzle_id: int) -> int | None:
    query = "SELECT thread_id FROM rooms WHERE puzzle_id = ?"
    return next(iter(column(db, query, puzzle_id)), None)


def _replacements(db: Connection, guild_id: int, number: int) -> int:
    query = """SELECT count(*) FROM puzzles
        WHERE series_id = ? AND mode = 'daily' AND number = ? AND replaced = 1"""
    return int(column(db, query, guild_id, number)[0])


def _check_done(db: Connection, puzzle: StoredPuzzle, user_id: int) -> None:
    """A voided player has no result. They stay out, because the void may be lifted."""
    game, number = GAMES[puzzle.game].title, puzzle.number
    if not (result := results.get(db, puzzle.id, user_id)):
        raise Refusal(
            "The solvers' room has spoilers for {game} #{number}, and you have no result on it.",
            game=game,
            number=number,
        )
    if can_improve(puzzle, boards.get(db, puzzle, user_id), result):
        raise Refusal(
            "The solvers' room has spoilers for {game} #{number}, where you can still improve. "
            "Reach par, or make your score final with /review.",
            game=game,
            number=number,
        )


async def record_thread(runtime: Runtime, room: Room, thread_id: int) -> None:
    query = "INSERT INTO rooms (puzzle_id, thread_id) VALUES (?, ?)"
    await runtime.db.write(lambda db: db.execute(query, (room.puzzle_id, thread_id)).rowcount)
