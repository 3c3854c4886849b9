"""Each series' puzzle days."""

from dataclasses import dataclass

from bot.core.days import heartbeats
from bot.db.connection import Connection
from bot.db.shards import Shards
from bot.db.table import Table, column

DOWNTIME_THAT_EXCUSES = 2 * 3600
# A day also counts against nobody until a heartbeat shows that the bot was up at its close.
# Any process may wrap up a shared day, even while the one that takes direct messages is down.
# Not shown: SQL.
EXCUSED = """series_id = :series
    AND (excused = 1 OR (wrapped_up = 0 OR series_id < 0) AND closes_at > :heartbeat)"""


@dataclass(frozen=True)
class Day:
    series_id: int
    number: int
    date: str
    opens_at: float
    closes_at: float
    posted: bool = False
    excused: bool = False
    """Posted late, cut short or hit by an outage, so missing it breaks no streak."""
    wrapped_up: bool = False
    channel_id: int | None = None
    message_id: int | None = None
    thread_id: int | None = None
    downtime: float = 0
    """Seconds of the day in which the bot couldn't take answers."""
    redated: bool = False
    """Opened while the host's clock was ahead, and given its true date since."""


_table = Table("days", Day, "series_id", "number")


def latest(db: Connection, series_id: int) -> Day | None:
    return _table.first(db, "series_id = ? ORDER BY number DESC", series_id)


def latest_posted(db: Connection, series_id: int) -> Day | None:
    return _table.first(db, "series_id = ? AND posted = 1 ORDER BY number DESC", series_id)


def dates_since(db: Connection, series_id: int, first: int) -> dict[int, str]:
    """By number, from that one on."""
    query = "SELECT number, date FROM days WHERE series_id = ? AND number >= ?"
    return dict(db.execute(query, (series_id, first)).fetchall())


def excused_numbers(db: Connection, series_id: int) -> set[int]:
    values = {"series": series_id, "heartbeat": heartbeats.of_series(db, series_id)}
    return {number for (number,) in db.execute(f"SELECT number FROM days WHERE {EXCUSED}", values)}


def running_between(
    db: Connection, shards: Shards, start: float, end: float
) -> list[tuple[int, int]]:
    """The series and the number of each day that was open for some of that time."""
    query = f"""SELECT series_id, number FROM days
        WHERE closes_at > ?1 AND opens_at < ?2 AND ?1 < ?2 AND {shards.holding("series_id")}"""
    return db.execute(query, (start, end)).fetchall()


def count_downtime(db: Connection, series_id: int, number: int, start: float, end: float) -> None:
    total = """downtime + CASE WHEN closes_at < ?4 THEN closes_at ELSE ?4 END
        - CASE WHEN opens_at > ?3 THEN opens_at ELSE ?3 END"""
    db.execute(
        f"""UPDATE days SET downtime = {total},
            excused = CASE WHEN closes_at <= ?4 OR {total} >= ?5 THEN 1 ELSE excused END
        WHERE series_id = ?1 AND number = ?2""",
        (series_id, number, start, end, DOWNTIME_THAT_EXCUSES),
    )


def next_closing(db: Connection, shards: Shards, now: float) -> float | None:
    query = f"""SELECT closes_at FROM days WHERE closes_at > ? AND {shards.holding("series_id")}
        ORDER BY closes_at LIMIT 1"""
    return next(iter(column(db, query, now)), None)


def series_opened_after(db: Connection, instant: float) -> list[int]:
    """Shared ones first, as their followers depend on them."""
    query = "SELECT series_id FROM days WHERE closes_at > ?1 AND opens_at > ?1"
    return sorted(set(column(db, query, instant)))


def opened_after(db: Connection, series_id: int, instant: float) -> list[Day]:
    return _table.where(db, "series_id = ? AND opens_at > ? ORDER BY number", series_id, instant)


def last_month_before(db: Connection, series_id: int, month: str) -> str | None:
    day = _table.first(db, "series_id = ? AND date < ? ORDER BY date DESC", series_id, month)
    return day.date[:7] if day else None


def close_puzzles_open_at(db: Connection, series_id: int, instant: float, now: float) -> None:
    query = "UPDATE puzzles SET closes_at = ? WHERE series_id = ? AND closes_at > ?"
    db.execute(query, (now, series_id, instant))


def discard(db: Connection, day: Day) -> None:
    db.execute(
        "DELETE FROM puzzles WHERE series_id = ? AND mode = 'daily' AND number = ?",
        (day.series_id, day.number),
    )
    _table.delete(db, day)


def find(db: Connection, series_id: int, number: int | None) -> Day | None:
    return _table.get(db, series_id, number)


def add(db: Connection, day: Day) -> None:
    _table.put(db, day)


def excuse(db: Connection, day: Day) -> None:
    _table.update(db, day.series_id, day.number, excused=True)


def close_at(db: Connection, day: Day, instant: float) -> None:
    _table.update(db, day.series_id, day.number, closes_at=instant)


def redate(db: Connection, day: Day, date: str, now: float) -> None:
    _table.update(
        db, day.series_id, day.number, date=date, opens_at=now, excused=True, redated=True
    )


def mark_posted(db: Connection, day: Day) -> None:
    _table.update(db, day.series_id, day.number, posted=True)


def count_lateness(db: Connection, day: Day, seconds: float) -> None:
    db.execute(
        """UPDATE days SET downtime = CASE WHEN downtime > ?1 THEN downtime ELSE ?1 END,
            excused = CASE WHEN ?1 >= ?2 THEN 1 ELSE excused END
        WHERE series_id = ?3 AND number = ?4""",
        (seconds, DOWNTIME_THAT_EXCUSES, day.series_id, day.number),
    )


def record_post(db: Connection, day: Day, channel_id: int, message_id: int) -> None:
    _table.update(
        db, day.series_id, day.number, posted=True, channel_id=channel_id, message_id=message_id
    )


def forget_post(db: Connection, day: Day) -> None:
    _table.update(db, day.series_id, day.number, channel_id=None, message_id=None, thread_id=None)


def record_thread(db: Connection, day: Day, thread_id: int | None) -> None:
    _table.update(db, day.series_id, day.number, thread_id=thread_id)


def mark_wrapped_up(db: Connection, day: Day) -> None:
    _table.update(db, day.series_id, day.number, wrapped_up=True)
