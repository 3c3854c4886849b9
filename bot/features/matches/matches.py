"""Races, co-ops and challenges: puzzles with a public message that follows the play."""

from dataclasses import dataclass

from bot.db.connection import Connection
from bot.db.table import WORDS, Table, column
from bot.puzzles.game import Route


@dataclass(frozen=True)
class Match:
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
    route: Route


_table = Table("matches", Match, "puzzle_id")
_moves = Table("coop_moves", CoopMove, "puzzle_id", "turn", route=WORDS)


def of(db: Connection, puzzle_id: int) -> Match:
    return _table.where(db, "puzzle_id = ?", puzzle_id)[0]


def last_move(db: Connection, puzzle_id: int) -> CoopMove | None:
    return _moves.first(db, "puzzle_id = ? ORDER BY turn DESC", puzzle_id)


def movers(db: Connection, puzzle_id: int) -> list[int | None]:
    """In order of first move. One None stands for all whose data is deleted."""
    query = "SELECT user_id FROM coop_moves WHERE puzzle_id = ? GROUP BY user_id ORDER BY min(turn)"
    return column(db, query, puzzle_id)


def add(db: Connection, match: Match) -> None:
    _table.put(db, match)


def start_at(db: Connection, puzzle_id: int, instant: float) -> None:
    _table.update(db, puzzle_id, starts_at=instant)


def record_message(db: Connection, puzzle_id: int, message_id: int) -> None:
    _table.update(db, puzzle_id, message_id=message_id)


def add_move(db: Connection, move: CoopMove) -> None:
    _moves.put(db, move)
