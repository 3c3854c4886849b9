"""A player at a puzzle, and what their board shows."""

from dataclasses import dataclass
from functools import cached_property

from bot.i18n import Phrase
from bot.puzzles.game import Game, Hint, Status
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.storage.connection import Connection
from bot.storage.tables import (
    boards,
    guilds,
    results,
)
from bot.storage.tables.boards import Board
from bot.storage.tables.members import Member
from bot.storage.tables.puzzles import StoredPuzzle
from bot.storage.tables.results import Result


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
    withheld: Phrase | None = None
    """Why the solution must wait."""
    hints: tuple[Hint, ...] = ()
    """Those paid for that still hold."""
    clues: tuple[Phrase, ...] = ()
    notice: Phrase | None = None
    """Said once, and not stored."""

    @cached_property
    def status(self) -> Status:
        context = self.context
        return context.game.status(context.puzzle.puzzle, context.lexicon, self.board.route)

    @property
    def at_par(self) -> bool:
        return self.status == Status(self.context.puzzle.par, True)


def load(db: Connection, context: PlayContext) -> Position:
    puzzle, user_id = context.puzzle, context.player.user_id
    board, result = boards.get(db, puzzle, user_id), results.get(db, puzzle.id, user_id)
    return Position(context, board, result, guilds.allows_sharing(db, puzzle.guild_id))
