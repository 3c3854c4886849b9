"""Who has been shown a daily's answer before its day. Whoever has doesn't rank on it.

It goes by the puzzle's words, so it holds whoever chooses them, and for whatever date.
"""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Protocol

from bot.core.days.puzzles import StoredPuzzle
from bot.core.servers import personal
from bot.db.connection import Connection
from bot.db.table import column
from bot.hooks import Hook

_KEPT_AFTER_ITS_DATE = timedelta(days=30)
_SAME = "guild_id = ? AND game = ? AND words = ?"


class Unopened(Protocol):
    @property
    def guild_id(self) -> int: ...
    @property
    def date(self) -> str: ...
    @property
    def game(self) -> str: ...
    @property
    def chosen(self) -> tuple[str, ...]: ...


awaited = Hook[[Connection, int], Iterable[Unopened]]()
"""The chosen dailies that may yet open in a server."""


def aliases(user_id: int) -> tuple[str, str]:
    """What a person's rows go by: their id, and its digest once they have deleted their data."""
    return str(user_id), personal.digest(user_id)


def _key(entry: Unopened) -> tuple[int, str, str]:
    """A ladder's answer serves backwards too."""
    return entry.guild_id, entry.game, " ".join(sorted(entry.chosen))


def note(db: Connection, user_id: int, entries: Iterable[Unopened]) -> None:
    """Call it in the transaction that leads to showing them."""
    for entry in entries:
        expiry = datetime.fromisoformat(entry.date).replace(tzinfo=UTC) + _KEPT_AFTER_ITS_DATE
        db.execute(
            """INSERT INTO seen_answers (who, guild_id, game, words, expires_at)
            VALUES (?, ?, ?, ?, ?) ON CONFLICT (who, guild_id, game, words)
            DO UPDATE SET expires_at = excluded.expires_at
            WHERE seen_answers.expires_at < excluded.expires_at""",
            (str(user_id), *_key(entry), expiry.timestamp()),
        )


def has_seen(db: Connection, user_id: int, entry: Unopened) -> bool:
    query = f"SELECT 1 FROM seen_answers WHERE who IN (?, ?) AND {_SAME}"
    return bool(column(db, query, *aliases(user_id), *_key(entry)))


def note_opened(db: Connection, entry: Unopened, puzzle: StoredPuzzle) -> None:
    query = f"UPDATE seen_answers SET puzzle_id = ?, expires_at = ? WHERE {_SAME}"
    db.execute(query, (puzzle.id, puzzle.closes_at, *_key(entry)))


def drop_expired(db: Connection, now: float) -> None:
    """A row stays for as long as its puzzle is open, or may yet open."""
    expired = """expires_at <= ?1
        AND NOT EXISTS (SELECT 1 FROM puzzles WHERE id = puzzle_id AND closes_at > ?1)"""
    query = f"SELECT DISTINCT guild_id, game, words FROM seen_answers WHERE {expired}"
    keys = set(db.execute(query, (now,)).fetchall())
    for guild_id in {key[0] for key in keys}:
        keys -= {_key(entry) for found in awaited(db, guild_id) for entry in found}
    db.executemany(
        f"DELETE FROM seen_answers WHERE {expired} AND guild_id = ?2 AND game = ?3 AND words = ?4",
        [(now, *key) for key in keys],
    )


personal.declare(
    personal.Fact(
        key="answers_seen",
        order=140,
        query="""SELECT game, (SELECT number FROM puzzles WHERE id = puzzle_id) AS number,
            expires_at FROM seen_answers WHERE who IN (:id, :who) AND guild_id = :guild
            ORDER BY expires_at, game""",
        # Kept under the digest, as deleting one's data must be no way to rank.
        erase=(
            """INSERT INTO seen_answers (who, guild_id, game, words, puzzle_id, expires_at)
            SELECT :who, guild_id, game, words, puzzle_id, expires_at FROM seen_answers
            WHERE who = :id AND guild_id = :guild ON CONFLICT (who, guild_id, game, words)
            DO UPDATE SET expires_at = excluded.expires_at
            WHERE seen_answers.expires_at < excluded.expires_at""",
            "DELETE FROM seen_answers WHERE who = :id AND guild_id = :guild",
        ),
        servers="SELECT guild_id FROM seen_answers WHERE who IN (:id, :who)",
    )
)
