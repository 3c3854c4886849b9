"""The languages in which a person reads and plays outside servers."""

from dataclasses import dataclass

from bot.core.servers import personal
from bot.db.connection import Connection
from bot.db.table import Table
from bot.hooks import Hook
from bot.words.bundled import DEFAULT_LANGUAGE


@dataclass(frozen=True)
class PlayerLanguage:
    user_id: int
    messages: str = DEFAULT_LANGUAGE
    """Their Discord app's, as last seen. A plain DM doesn't say what it is."""
    daily: str = DEFAULT_LANGUAGE
    chosen: bool = False
    """They picked the daily, so it doesn't follow their app."""
    visited: str | None = None
    """The daily whose board they opened last, which for a while comes before their usual one."""
    visited_in: str | None = None
    """The language of the server where they opened it, if that has set one."""
    visit_ends_at: float = 0

    def daily_at(self, now: float) -> str:
        return self.visited if self.visited and now < self.visit_ends_at else self.daily

    def spoken_on(self, daily: str) -> str:
        """The language of the messages that go with a daily."""
        return self.visited_in if self.visited_in and self.visited == daily else self.messages


_table = Table("player_languages", PlayerLanguage, "user_id")
daily_set = Hook[[Connection, int, int, int], None]()
"""A person's usual daily may have changed. It gets their id, the series and its open day."""


def get(db: Connection, user_id: int) -> PlayerLanguage:
    return _table.get(db, user_id) or PlayerLanguage(user_id)


def save(db: Connection, languages: PlayerLanguage) -> None:
    if languages == PlayerLanguage(languages.user_id):
        remove(db, languages.user_id)
    else:
        _table.put(db, languages)


def remove(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM player_languages WHERE user_id = ?", (user_id,))


def has_open_board(db: Connection, user_id: int, daily: str, now: float) -> bool:
    """On that language's shared daily."""
    query = """SELECT 1 FROM series JOIN puzzles ON series_id = series.id
        WHERE series.language = :daily AND mode = 'daily' AND closes_at > :now
        AND EXISTS (SELECT 1 FROM boards
            WHERE puzzle_id = puzzles.id AND user_id = :user AND erased = 0)
        LIMIT 1"""
    return bool(db.execute(query, {"daily": daily, "user": user_id, "now": now}).fetchall())


personal.declare(
    personal.Fact(
        key="languages",
        order=250,
        scope=personal.Scope.PERSON,
        query="""SELECT messages, daily, chosen, visited, visited_in, visit_ends_at
            FROM player_languages WHERE user_id = :user""",
        erase=("DELETE FROM player_languages WHERE user_id = :user",),
        people="SELECT user_id FROM player_languages",
    )
)
