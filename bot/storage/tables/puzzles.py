"""Puzzles of every kind, each pinned to the dictionary version that it was made with."""

from dataclasses import dataclass
from typing import Literal

from bot.puzzles.game import Puzzle
from bot.storage.database import Connection
from bot.storage.table import Table
from bot.storage.tables.word_lists import LexiconKey

Kind = Literal["daily", "replaced", "practice", "archive", "race", "coop", "challenge"]


@dataclass(frozen=True)
class StoredPuzzle:
    id: int
    guild_id: int
    kind: Kind
    game: str
    start: str
    goal: str | None
    par: int
    wrap: bool
    difficulty: str | None
    list_id: int
    edits_id: int | None
    number: int | None = None
    date: str | None = None
    owner_id: int | None = None
    closes_at: float | None = None

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle(self.game, self.start, self.goal, self.par, bool(self.wrap))

    @property
    def lexicon_key(self) -> LexiconKey:
        return LexiconKey(self.list_id, self.edits_id)

    @property
    def ends(self) -> set[str]:
        return {self.start, self.goal or self.start}

    @property
    def is_solo(self) -> bool:
        return self.kind in ("practice", "archive")

    def is_open(self, now: float) -> bool:
        return self.kind != "replaced" and (self.closes_at is None or now < self.closes_at)


table = Table("puzzles", StoredPuzzle, "id")
# The plus keeps SQLite on the index of closing times, and off years of dailies.
_OPEN_TO_ALL = "+kind IN ('daily', 'race', 'coop', 'challenge')"


def dailies(db: Connection, guild_id: int, number: int) -> list[StoredPuzzle]:
    return table.where(
        db, "guild_id = ? AND kind = 'daily' AND number = ? ORDER BY game", guild_id, number
    )


def daily(db: Connection, guild_id: int, game: str, number: int) -> StoredPuzzle | None:
    return next((each for each in dailies(db, guild_id, number) if each.game == game), None)


def open_to_all(db: Connection, guild_id: int, now: float) -> list[StoredPuzzle]:
    """The open dailies, races, co-ops and challenges."""
    return table.where(db, "guild_id = ? AND closes_at > ? AND " + _OPEN_TO_ALL, guild_id, now)


def open_copy(db: Connection, daily: StoredPuzzle, user_id: int, now: float) -> StoredPuzzle | None:
    return table.first(
        db,
        """guild_id = ? AND kind = 'archive' AND number = ? AND game = ? AND owner_id = ?
        AND closes_at > ? ORDER BY id DESC""",
        *(daily.guild_id, daily.number, daily.game, user_id, now),
    )


def trim_solo(db: Connection, guild_id: int, user_id: int, keep: int) -> None:
    db.execute(
        """DELETE FROM puzzles WHERE id IN (SELECT id FROM puzzles
        WHERE guild_id = ? AND owner_id = ? AND +kind IN ('practice', 'archive')
        ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (guild_id, user_id, keep),
    )


def next_number(db: Connection, guild_id: int, kind: Kind) -> int:
    last = table.first(db, "guild_id = ? AND kind = ? ORDER BY number DESC", guild_id, kind)
    return (last.number or 0) + 1 if last else 1


def latest_posted_daily(db: Connection, guild_id: int, game: str) -> StoredPuzzle | None:
    return table.first(
        db,
        """guild_id = ?1 AND kind = 'daily' AND game = ?2 AND number =
        (SELECT number FROM days WHERE guild_id = ?1 AND posted ORDER BY number DESC LIMIT 1)""",
        guild_id,
        game,
    )


def is_running_daily(db: Connection, puzzle_id: int, now: float) -> bool:
    query = """SELECT 1 FROM puzzles JOIN days USING (guild_id, number)
        WHERE id = ? AND kind = 'daily' AND puzzles.closes_at > ? AND posted AND NOT wrapped_up"""
    return db.execute(query, (puzzle_id, now)).fetchone() is not None


def posted_dailies(db: Connection, guild_id: int) -> list[StoredPuzzle]:
    return table.where(
        db,
        """guild_id = ?1 AND kind = 'daily'
        AND number IN (SELECT number FROM days WHERE guild_id = ?1 AND posted)
        ORDER BY number, game""",
        guild_id,
    )


def history(db: Connection, guild_id: int, game: str, owner_id: int | None = None) -> list[str]:
    """Keys of the puzzles that the server, or one member in it, has had. Oldest first."""
    rows = db.execute(
        """SELECT id, start, goal FROM puzzles WHERE guild_id = ?1 AND game = ?2
            AND kind IN ('daily', 'replaced', 'race', 'coop', 'challenge')
        UNION SELECT id, start, goal FROM puzzles
            WHERE guild_id = ?1 AND game = ?2 AND owner_id = ?3
        ORDER BY id""",
        (guild_id, game, owner_id),
    )
    return [Puzzle(game, start, goal, 0).key for _, start, goal in rows]
