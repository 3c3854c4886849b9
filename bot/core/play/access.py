"""Who may play which puzzle, and when."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from bot.core.days import days, puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.days.subjects import PostDaily
from bot.core.outbox import deliveries
from bot.core.play import copies
from bot.core.play.position import PlayContext
from bot.core.runtime import Runtime
from bot.core.servers import guilds, series
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.i18n import Message
from bot.puzzles import modes
from bot.puzzles.games import GAMES, game_commands
from bot.puzzles.lexicon import Lexicon

T = TypeVar("T")

_LOOKS_FOR_A_POST, _SECONDS_BETWEEN_LOOKS = 50, 0.2

NOT_SET_UP = Message(
    "Doublets isn't set up here yet. A moderator can start it with /puzzles panel."
)


class Closed(Refusal):
    """The puzzle is over. The front end offers today's instead."""

    def __init__(self, puzzle: StoredPuzzle) -> None:
        game, number = GAMES[puzzle.game].title, puzzle.number
        if not puzzle.mode.scheduled:
            why = modes.CLOSED[puzzle.mode]
        elif puzzle.replaced:
            why = Message("A moderator replaced {game} #{number}.", game=game, number=number)
        else:
            why = Message("{game} #{number} has closed.", game=game, number=number)
        super().__init__(why)
        self.game, self.replaced = puzzle.game, puzzle.replaced


class _BeingPosted(Refusal):
    """Players may be reading the post before its record is on disk."""


async def once_posted(act: Callable[[], Awaitable[T]]) -> T:
    """Wait a little for today's puzzles, if their post is on its way."""
    for _ in range(_LOOKS_FOR_A_POST):
        with suppress(_BeingPosted):
            return await act()
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
    return await act()


class Lookup(NamedTuple):
    """A context whose puzzle is yet to be read, which a write can do on its way."""

    player: Player
    now: float
    find: Callable[[Connection], StoredPuzzle]
    """Refuses a puzzle that they may not play."""

    async def context(self, runtime: Runtime) -> PlayContext:
        puzzle, original = await runtime.db.read(self._read)
        return self._context(puzzle, original, await runtime.lexicons.lexicon_of(puzzle))

    def context_at_hand(self, runtime: Runtime, db: Connection) -> PlayContext | None:
        """None if its lexicon has to be loaded first."""
        puzzle, original = self._read(db)
        lexicon = runtime.lexicons.at_hand(puzzle)
        return self._context(puzzle, original, lexicon) if lexicon else None

    def _read(self, db: Connection) -> tuple[StoredPuzzle, StoredPuzzle | None]:
        puzzle = self.find(db)
        return puzzle, puzzles.find(db, puzzle.original_id) if puzzle.original_id else None

    def _context(
        self, puzzle: StoredPuzzle, original: StoredPuzzle | None, lexicon: Lexicon
    ) -> PlayContext:
        player = self.player
        if puzzle.series_id != player.series_id:
            player = replace(player, series_id=puzzle.series_id)
        return PlayContext(player, puzzle, lexicon, self.now, original)


async def daily_context(runtime: Runtime, player: Player, game: str) -> PlayContext:
    return await once_posted(lambda: todays(player, game, runtime.now()).context(runtime))


async def context_for(runtime: Runtime, player: Player, puzzle_id: int) -> PlayContext:
    return await by_id(player, puzzle_id, runtime.now()).context(runtime)


def todays(player: Player, game: str, now: float) -> Lookup:
    def find(db: Connection) -> StoredPuzzle:
        puzzle = puzzles.latest_posted_daily(db, player.series_id, game)
        if puzzle and puzzle.is_open(now):
            return puzzle
        if not series.is_shared(player.series_id):
            guild = guilds.get(db, player.series_id)
            if guild.channel_id is None:
                raise Refusal(NOT_SET_UP)
            if guild.paused:
                raise Refusal("The daily puzzles are paused here. Your streak is safe.")
        day = days.latest_posted(db, player.series_id)
        if day and now < day.closes_at:
            raise Refusal("Today's post has no {game} puzzle.", game=GAMES[game].noun)
        is_sending = deliveries.is_sending(db, player.series_id, PostDaily.kind)
        refusal = _BeingPosted if is_sending else Refusal
        raise refusal(
            Message("No puzzle is open right now. Try again when the next one is posted.")
        )

    return Lookup(player, now, find)


def by_id(player: Player, puzzle_id: int, now: float) -> Lookup:
    def find(db: Connection) -> StoredPuzzle:
        puzzle = puzzles.find(db, puzzle_id)
        if not puzzle or not is_within_reach(puzzle, player):
            raise Refusal(
                "That puzzle is gone. Try {commands} for today's.", commands=game_commands()
            )
        if not puzzle.is_open(now):
            raise Closed(puzzle)
        if puzzle.mode.solo and puzzle.owner_id != player.user_id:
            raise Refusal(modes.NOT_THE_OWNER)
        if why := next(filter(None, puzzles.why_not_started(db, puzzle, now)), None):
            raise Refusal(why)
        return puzzle

    return Lookup(player, now, find)


def is_within_reach(puzzle: StoredPuzzle, player: Player) -> bool:
    """Outside servers, a board stays playable after a switch to another language's daily."""
    ids = puzzle.series_id, player.series_id
    return ids[0] == ids[1] or all(map(series.is_shared, ids))


def check_still_open(db: Connection, context: PlayContext) -> None:
    if context.original and not puzzles.is_running_daily(db, context.original.id, context.now):
        raise Closed(context.puzzle)
    puzzle = puzzles.find(db, context.puzzle.id)
    if not puzzle or not puzzle.is_open(context.now):
        raise Closed(puzzle or context.puzzle)
    if puzzle.mode.scheduled and (day := days.find(db, puzzle.series_id, puzzle.number)):
        if day.wrapped_up:
            raise Closed(puzzle)
        if not day.posted:
            # Someone pressed its button, so it is out, whatever became of Discord's reply.
            db.be_alone()
            days.mark_posted(db, day)
            copies.catch_up(db, day, context.now)
