"""Where each player stands on a puzzle."""

from dataclasses import dataclass

from bot.puzzles.game import Trail
from bot.storage.database import Connection
from bot.storage.puzzles import StoredPuzzle
from bot.storage.table import Table


@dataclass(frozen=True)
class Board:
    puzzle_id: int
    user_id: int
    trail: str
    hints: str = ""
    """Keys of the hints paid for."""
    locked: bool = False
    shared: bool = False
    missed_par: bool = False
    """Has typed a finish over par. A word that the dials pass through is only looking around."""
    note: str | None = None
    """The last problem or hint. Stored because a chat answer's reply is opened later."""
    unknown_word: str | None = None

    @property
    def steps(self) -> Trail:
        return tuple(self.trail.split())

    @property
    def hints_taken(self) -> int:
        return len(self.hints.split())


table = Table("boards", Board, "puzzle_id", "user_id")


def get(db: Connection, puzzle: StoredPuzzle, user_id: int) -> Board:
    return table.get(db, puzzle.id, user_id) or Board(puzzle.id, user_id, puzzle.start)


def clear(db: Connection, puzzle_id: int) -> None:
    db.execute("DELETE FROM boards WHERE puzzle_id = ?", (puzzle_id,))


def of_puzzle(db: Connection, puzzle_id: int) -> list[Board]:
    return table.where(db, "puzzle_id = ? ORDER BY user_id", puzzle_id)
