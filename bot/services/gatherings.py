"""What races, co-ops and challenges share: a public message that follows the play and then ends."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.puzzles.game import Trail
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.services.core import Core
from bot.services.making import reserved_words
from bot.storage import boards, deliveries, gatherings, guilds, members, puzzles, results, revisions
from bot.storage.boards import Board
from bot.storage.database import Connection
from bot.storage.gatherings import Gathering
from bot.storage.guilds import Guild
from bot.storage.members import Member
from bot.storage.puzzles import Kind, StoredPuzzle
from bot.storage.results import Result

# The final table is worth showing even after a long outage.
_ENDING_LIFETIME = 30 * 24 * 3600


@dataclass(frozen=True)
class Entrant:
    name: str
    board: Board
    result: Result | None


@dataclass(frozen=True)
class Scene:
    """What the public message shows. It names no hidden member."""

    puzzle: StoredPuzzle
    gathering: Gathering
    lexicon: Lexicon
    now: float
    host: str | None
    entrants: list[Entrant]
    trail: Trail
    helpers: list[str | None]
    """Everyone who moved in a co-op, with None for each who can't be named."""
    last_mover: str | None
    blocked: frozenset[str]
    solution: tuple[str, ...] = ()

    @property
    def is_over(self) -> bool:
        return not self.puzzle.is_open(self.now)


async def allowing(core: Core, guild_id: int, kind: Kind) -> Guild:
    guild = await core.db.read(lambda db: guilds.get(db, guild_id))
    allowed, plural = {
        "race": (guild.races, "Races"),
        "coop": (guild.coop, "Co-op ladders"),
        "challenge": (guild.challenges, "Challenges"),
    }[kind]
    if not allowed:
        raise Refusal(f"{plural} are turned off in this server.")
    return guild


def running_in(
    db: Connection, guild_id: int, channel_id: int, kind: Kind, now: float
) -> StoredPuzzle | None:
    of_kind = (each for each in puzzles.open_to_all(db, guild_id, now) if each.kind == kind)
    return next((p for p in of_kind if gatherings.of(db, p.id).channel_id == channel_id), None)


def begin(
    db: Connection,
    host: Member,
    made: StoredPuzzle,
    channel_id: int,
    now: float,
    *,
    lasts: float,
    lobby: float = 0,
    fair: bool = True,
) -> StoredPuzzle:
    guilds.ensure(db, host.guild_id)
    members.note_name(db, host)
    number = puzzles.next_number(db, host.guild_id, made.kind)
    puzzle = puzzles.table.add(db, replace(made, number=number, owner_id=host.user_id))
    gatherings.table.put(db, Gathering(puzzle.id, channel_id, None, now + lobby, fair))
    deliveries.enqueue(db, host.guild_id, "gathering", puzzle.id, now, lobby + lasts)
    if lobby:
        redraw(db, puzzle, now + lobby, "start")
    return close_at(db, puzzle, now + lobby + lasts)


def close_at(db: Connection, puzzle: StoredPuzzle, instant: float) -> StoredPuzzle:
    redraw(db, puzzle, instant, "end")
    return puzzles.table.put(db, puzzle, closes_at=instant)


def redraw(db: Connection, puzzle: StoredPuzzle, at: float, occasion: str = "play") -> None:
    """Changes that come faster than Discord takes them become one edit."""
    subject = f"{puzzle.id}:{occasion}"
    deliveries.enqueue(db, puzzle.guild_id, "redraw", subject, at, _ENDING_LIFETIME)


def redraw_all(db: Connection, guild_id: int, now: float, blocked: Iterable[str] = ()) -> None:
    """One that starts or ends on a newly blocked word is closed."""
    for puzzle in puzzles.open_to_all(db, guild_id, now):
        if puzzle.kind not in gatherings.KINDS:
            continue
        if puzzle.ends.isdisjoint(blocked):
            redraw(db, puzzle, now)
        else:
            close_at(db, puzzle, now)


def note_progress(db: Connection, puzzle: StoredPuzzle, now: float) -> None:
    """A race ends early once nobody in it can do better."""
    at_par = {r.user_id for r in results.of_puzzle(db, puzzle.id) if r.moves == puzzle.par}
    done = (board.locked or board.user_id in at_par for board in boards.of_puzzle(db, puzzle.id))
    if puzzle.kind == "race" and all(done):
        close_at(db, puzzle, now)
    else:
        redraw(db, puzzle, now)


async def record_message(core: Core, puzzle_id: int, message_id: int) -> None:
    await core.db.write(
        lambda db: gatherings.table.put(db, gatherings.of(db, puzzle_id), message_id=message_id)
    )


async def place_of(core: Core, puzzle_id: int) -> Gathering:
    return await core.db.read(lambda db: gatherings.of(db, puzzle_id))


async def abandon(core: Core, puzzle_id: int) -> None:
    """Its message is gone, so it must not stand in the way of a new one."""
    now = core.now()

    def close(db: Connection) -> None:
        if (puzzle := puzzles.table.get(db, puzzle_id)) and puzzle.is_open(now):
            puzzles.table.put(db, puzzle, closes_at=now)

    await core.db.write(close)


async def scene(core: Core, puzzle_id: int) -> Scene | None:
    now = core.now()
    puzzle = await core.db.read(lambda db: puzzles.table.get(db, puzzle_id))
    if not puzzle:
        return None
    lexicon = await core.library.lexicon_of(puzzle)
    found = await core.db.read(lambda db: _gather(db, puzzle, lexicon, now))
    if not found.is_over or puzzle.ends & (
        found.blocked | await reserved_words(core, puzzle.guild_id)
    ):
        return found
    solve = GAMES[puzzle.game].solve
    solution = await core.workers.in_thread(
        puzzle.guild_id, solve, puzzle.puzzle, lexicon, found.blocked
    )
    return replace(found, solution=solution)


def _gather(db: Connection, puzzle: StoredPuzzle, lexicon: Lexicon, now: float) -> Scene:
    def named(user_id: int | None) -> str | None:
        return members.public_name(db, puzzle.guild_id, user_id)

    scored = {result.user_id: result for result in results.of_puzzle(db, puzzle.id)}
    seated = {board.user_id for board in boards.of_puzzle(db, puzzle.id)}
    moves = gatherings.moves_of(db, puzzle.id)
    return Scene(
        puzzle,
        gatherings.of(db, puzzle.id),
        lexicon,
        now,
        named(puzzle.owner_id),
        [
            Entrant(name, boards.get(db, puzzle, user_id), scored.get(user_id))
            for user_id in sorted(seated | scored.keys())
            if (name := named(user_id))
        ],
        tuple((moves[-1].trail if moves else puzzle.start).split()),
        [named(user_id) for user_id in dict.fromkeys(move.user_id for move in moves)],
        named(moves[-1].user_id) if moves else None,
        revisions.blocked_now(db, puzzle.guild_id, puzzle.list_id),
    )
