"""A player's streak and freezes. Neither is stored: both follow from the days played."""

from collections import defaultdict

from bot.core.days import days, heartbeats
from bot.core.days.puzzles import StoredPuzzle
from bot.core.servers import player_languages, series
from bot.db.connection import Connection
from bot.db.table import column
from bot.i18n import Message, Phrase, Plural, Text, joined
from bot.puzzles.scoring import Streak, streak

# A row for each day that matters and why it does. It is one query, to save round trips.
_HISTORY = f"""WITH latest AS (SELECT number, closes_at FROM days
        WHERE series_id = :series AND posted = 1 ORDER BY number DESC LIMIT 1),
    finished AS (SELECT number FROM results CROSS JOIN puzzles WHERE puzzles.id = puzzle_id
        AND results.series_id = :series AND user_id = :user AND mode = 'daily' AND moves IS NOT NULL
        UNION SELECT number FROM streak_credits WHERE series_id = :series AND user_id = :user)
    SELECT 'finished', number FROM finished
    UNION ALL SELECT 'excused', number FROM days
        WHERE number > (SELECT min(number) FROM finished) AND {days.EXCUSED}
    UNION ALL SELECT 'excused', number FROM latest WHERE closes_at > :now
    UNION ALL SELECT 'latest', number FROM latest
    UNION ALL SELECT 'freezes_from', freezes_from FROM series WHERE id = :series"""


def of(db: Connection, series_id: int, user_id: int, now: float) -> Streak:
    """It reads all their days, so it is not for every move."""
    beat = heartbeats.of_series(db, series_id)
    values = {"series": series_id, "user": user_id, "now": now, "heartbeat": beat}
    numbers: defaultdict[str, set[int]] = defaultdict(set)
    for kind, number in db.execute(_HISTORY, values).fetchall():
        numbers[kind].add(number)
    if not numbers["latest"]:
        return Streak(0, 0)
    [latest], [freezes_from] = numbers["latest"], numbers["freezes_from"]
    return streak(numbers["finished"], numbers["excused"], latest, freezes_from)


def has_board_or_streak(db: Connection, user_id: int, daily: str, now: float) -> bool:
    """Whether they have an open board or a streak on that language's shared daily."""
    if player_languages.has_open_board(db, user_id, daily, now):
        return True
    series_id = series.shared(db, daily)
    return bool(series_id and of(db, series_id, user_id, now).current)


def freeze_notice(db: Connection, daily: StoredPuzzle, user_id: int, now: float) -> Phrase | None:
    """For a new board. Whoever has played today or yesterday needs none, which is quick to see."""
    query = """SELECT 1 FROM puzzles WHERE series_id = ?1 AND mode = 'daily' AND number >= ?2 - 1
        AND EXISTS (SELECT 1 FROM results
            WHERE puzzle_id = puzzles.id AND user_id = ?3 AND moves IS NOT NULL)"""
    if column(db, query, daily.series_id, daily.number, user_id):
        return None
    return _spent(of(db, daily.series_id, user_id, now))


def freeze_news(found: Streak) -> Text | None:
    """For a finish, which may be the first board that they see that day."""
    earned = Message("🧊 You earned a freeze. It will cover a day that you miss.")
    lines = [line for line in (_spent(found), earned if found.earned else None) if line]
    return joined("\n", lines) if lines else None


def _spent(found: Streak) -> Phrase | None:
    if not found.spent:
        return None
    return Plural(
        "🧊 {count} freeze saved your {days:,}-day streak.",
        "🧊 {count} freezes saved your {days:,}-day streak.",
        found.spent,
        days=found.current,
    )
