"""Co-op: a channel builds one ladder, and nobody moves twice running."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from bot.core.days import puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.generation import make_on_request
from bot.core.play import access, followers, places
from bot.core.play.access import Closed
from bot.core.play.position import PlayContext
from bot.core.runtime import Runtime
from bot.core.servers import personal, used_limits
from bot.core.servers.members import Member
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.db.table import WORDS, Table, column
from bot.errors import Refusal
from bot.features.matches import matches
from bot.i18n import Template
from bot.puzzles.game import Route, Turn
from bot.puzzles.games import GAMES
from bot.puzzles.ladder import Ladder
from bot.puzzles.ladder.rules import climb, letters_apart
from bot.puzzles.modes import COOP
from bot.puzzles.typed import typed_options, typed_words

_NO_CHANGE = Template("coop.no_change", "That changes nothing. Take another look at the ladder.")


@dataclass(frozen=True)
class CoopMove:
    puzzle_id: int
    turn: int
    user_id: int | None
    route: Route


_moves = Table("coop_moves", CoopMove, "puzzle_id", "turn", route=WORDS)


def last_move(db: Connection, puzzle_id: int) -> CoopMove | None:
    return _moves.first(db, "puzzle_id = ? ORDER BY turn DESC", puzzle_id)


def movers(db: Connection, puzzle_id: int) -> list[int | None]:
    """In order of first move. One None stands for all whose data is deleted."""
    query = "SELECT user_id FROM coop_moves WHERE puzzle_id = ? GROUP BY user_id ORDER BY min(turn)"
    return column(db, query, puzzle_id)


async def call(runtime: Runtime, host: Member, channel_id: int) -> StoredPuzzle:
    guild = await matches.admit_call(runtime, host, COOP)
    made = await make_on_request(runtime, guild.style, COOP, Ladder.name, "normal", host.user_id)
    now = runtime.now()

    def store(db: Connection) -> StoredPuzzle:
        if running := matches.running_in(db, guild.id, channel_id, COOP, now):
            raise matches.Busy(running)
        return matches.begin(db, host, made, channel_id, now)

    return await runtime.db.write(store)


def _turn_to_take(db: Connection, context: PlayContext) -> tuple[int, Route]:
    last = last_move(db, context.puzzle.id)
    if not last:
        return 1, (context.puzzle.start,)
    deleted = used_limits.subjects(db, context.member, "coop_move", context.now)
    if last.user_id == context.player.user_id or f"{context.puzzle.id}:{last.turn}" in deleted:
        raise Refusal("You made the last move, so someone else has to make the next.")
    return last.turn + 1, last.route


async def word_to_follow(runtime: Runtime, context: PlayContext) -> str:
    _, route = await runtime.db.read(lambda db: _turn_to_take(db, context))
    return route[-1]


async def is_meant(runtime: Runtime, player: Player, puzzle_id: int, text: str) -> bool:
    """Whether a reply tries to move: it steps from a rung, and says nothing else.

    Any rung counts, as somebody else may have moved while it was being typed.
    """
    if len(set(map(len, typed_options(text)))) != 1:
        return False
    try:
        context = await access.context_for(runtime, player, puzzle_id)
    except Refusal:
        return False
    last = await runtime.db.read(lambda db: last_move(db, puzzle_id))
    words = typed_words(text, context.lexicon.spelling)
    return bool(words) and any(
        all(letters_apart(*pair) in (0, 1) for pair in pairwise((rung, *words)))
        for rung in (last.route if last else (context.puzzle.start,))
    )


async def add(runtime: Runtime, context: PlayContext, text: str) -> Turn:
    words = typed_words(text, context.lexicon.spelling)
    if len(words) != 1:
        raise Refusal("Add exactly one word. The next is someone else's.")
    return await _move(
        runtime, context, lambda route: climb(context.puzzle.puzzle, context.lexicon, route, words)
    )


async def undo(runtime: Runtime, context: PlayContext, word: str) -> Turn:
    take_back = GAMES[Ladder.name].move
    return await _move(
        runtime,
        context,
        lambda route: take_back(context.puzzle.puzzle, context.lexicon, route, word),
    )


async def _move(runtime: Runtime, context: PlayContext, turn_from: Callable[[Route], Turn]) -> Turn:
    def transact(db: Connection) -> Turn:
        puzzle = puzzles.find(db, context.puzzle.id)
        if not puzzle or not puzzle.is_open(context.now):
            raise Closed(context.puzzle)
        number, before = _turn_to_take(db, context)
        if before[-1] == puzzle.goal:
            raise Closed(puzzle)
        turn = turn_from(before)
        if turn.problem:
            return turn
        if turn.route == before:
            return Turn(before, _NO_CHANGE())
        if not followers.plays(db, puzzle.series_id, context.player.user_id):
            db.be_alone()  # Their results may be copied here, and those are not the server's rows.
        places.take_part(db, context.member, context.now)
        _moves.put(db, CoopMove(puzzle.id, number, context.player.user_id, turn.route))
        if turn.route[-1] == puzzle.goal:
            matches.close_at(db, puzzle, context.now)
        else:
            matches.redraw(db, puzzle, context.now)
        return turn

    return await runtime.db.write(transact, only=context.puzzle.series_id)


personal.declare(
    personal.Fact(
        key="coop_moves",
        order=90,
        query=puzzles.export_query("coop_moves", "turn, route AS trail", puzzles.THEIRS_BY_PUZZLE)
        + ", turn ASC",
        erase=(
            used_limits.keep(f"""SELECT mode, CAST(id AS TEXT), closes_at FROM puzzles
                WHERE {puzzles.OWNED} AND mode = 'challenge' AND closes_at > :now"""),
            used_limits.keep(f"""SELECT 'coop_move', id || ':' || max(turn), closes_at
                FROM coop_moves JOIN puzzles ON id = puzzle_id
                WHERE {personal.THEIRS_IN_SERIES} AND closes_at > :now GROUP BY id"""),
            f"UPDATE coop_moves SET user_id = NULL WHERE {puzzles.THEIRS_BY_PUZZLE}",
        ),
        erase_first=True,
        people="SELECT user_id FROM coop_moves",
    )
)
