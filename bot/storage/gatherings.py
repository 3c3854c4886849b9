"""Races, co-ops and challenges: puzzles with a public message that follows the play."""

from dataclasses import dataclass

from bot.storage.database import Connection
from bot.storage.table import Table

KINDS = ("race", "coop", "challenge")


@dataclass(frozen=True)
class Gathering:
    puzzle_id: int
    channel_id: int
    message_id: int | None
    starts_at: float
    fair: bool
    """Whether common words alone reach par. Only a member's own ladder may not."""


@dataclass(frozen=True)
class CoopMove:
    puzzle_id: int
    turn: int
    user_id: int | None
    trail: str


table = Table("gatherings", Gathering, "puzzle_id")
moves = Table("coop_moves", CoopMove, "puzzle_id", "turn")


def of(db: Connection, puzzle_id: int) -> Gathering:
    return table.where(db, "puzzle_id = ?", puzzle_id)[0]


def moves_of(db: Connection, puzzle_id: int) -> list[CoopMove]:
    return moves.where(db, "puzzle_id = ? ORDER BY turn", puzzle_id)
