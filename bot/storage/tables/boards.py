"""Where each player stands on a puzzle."""

from dataclasses import dataclass
from zlib import crc32

from bot.puzzles.game import Trail
from bot.storage.database import Connection
from bot.storage.table import Table, column
from bot.storage.tables import puzzles
from bot.storage.tables.puzzles import StoredPuzzle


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
    """The last problem. Stored because a chat answer's reply is opened later."""
    unknown_word: str | None = None

    @property
    def steps(self) -> Trail:
        return tuple(self.trail.split())

    @property
    def hints_taken(self) -> int:
        return len(self.hints.split())

    @property
    def mark(self) -> str:
        """Tells one position from another, but is too short to give its words away."""
        return f"{crc32(self.trail.encode()) % 4096:x}"


table = Table("boards", Board, "puzzle_id", "user_id")


def get(db: Connection, puzzle: StoredPuzzle, user_id: int) -> Board:
    return table.get(db, puzzle.id, user_id) or Board(puzzle.id, user_id, puzzle.start)


def puzzles_beside(
    db: Connection, daily: StoredPuzzle, user_id: int, now: float
) -> list[StoredPuzzle]:
    """The newest open puzzles of the daily's game on which the player may also have a board."""
    return puzzles.table.where(
        db,
        """guild_id = ? AND closes_at > ? AND game = ? AND (+kind IN ('race', 'challenge')
        OR +kind IN ('practice', 'archive') AND +owner_id = ?) ORDER BY +id DESC LIMIT 50""",
        *(daily.guild_id, now, daily.game, user_id),
    )


def other_servers(db: Connection, guild_id: int, user_id: int) -> list[int]:
    """Where else the person has played, and the bot still is."""
    query = """SELECT guild_id FROM members JOIN guilds ON id = guild_id
        WHERE user_id = ? AND guild_id != ? AND removed_at IS NULL"""
    return column(db, query, user_id, guild_id)


def played_since(db: Connection, guild_id: int, user_id: int, instant: float) -> bool:
    query = """SELECT 1 FROM puzzles CROSS JOIN boards ON puzzle_id = id
        WHERE guild_id = ? AND closes_at > ? AND user_id = ? LIMIT 1"""
    return bool(column(db, query, guild_id, instant, user_id))


def clear(db: Connection, puzzle_id: int) -> None:
    db.execute("DELETE FROM boards WHERE puzzle_id = ?", (puzzle_id,))


def of_puzzle(db: Connection, puzzle_id: int) -> list[Board]:
    return table.where(db, "puzzle_id = ? ORDER BY user_id", puzzle_id)
