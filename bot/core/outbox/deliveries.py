"""The outbox, and the question of what is due."""

from dataclasses import dataclass

from bot.core.outbox import subjects
from bot.core.outbox.subjects import Subject
from bot.core.servers import personal
from bot.db.connection import Connection
from bot.db.events import ServerEvent
from bot.db.shards import ALL, Shards
from bot.db.table import column


@dataclass(frozen=True)
class WorkQueued(ServerEvent):
    subject: Subject


@dataclass(frozen=True)
class Delivery:
    id: int
    guild_id: int
    subject: Subject
    due_at: float
    first_due_at: float
    failures: int = 0
    attempted_at: float | None = None
    """Set before sending. If the row is still here, Discord may or may not have the message."""
    attempted_in: int | None = None

    @property
    def post_id(self) -> str:
        """What its message carries in a button, to be found by whatever its words."""
        if self.subject.posted_once:
            return self.subject.post_id
        # After a restore, a row's id may be one that a lost row had.
        return f"{self.subject.kind}_{self.id}_{self.first_due_at:.0f}"

    def expires_at(self, db: Connection) -> float:
        return self.subject.expires_at(db, self.guild_id, self.first_due_at)


_DUE_TIMES = (
    "SELECT id AS guild_id, next_day_at AS due_at FROM guilds WHERE removed_at IS NULL",
    """SELECT guild_id, due_at FROM deliveries
    WHERE guild_id NOT IN (SELECT id FROM guilds WHERE removed_at IS NOT NULL)""",
)


def enqueue(db: Connection, guild_id: int, subject: Subject, due_at: float) -> None:
    """A twin that is still waiting gives way, so one being delivered right now is done again."""
    what = (guild_id, subject.kind, subject.dump())
    db.execute("DELETE FROM deliveries WHERE guild_id = ? AND kind = ? AND subject = ?", what)
    db.execute(
        """INSERT INTO deliveries (guild_id, kind, subject, due_at, first_due_at, failures)
        VALUES (?, ?, ?, ?, ?, 0)""",
        (*what, due_at, due_at),
    )
    db.announce(WorkQueued(guild_id, subject))


def note_attempt(db: Connection, delivery: Delivery, channel_id: int, now: float) -> None:
    query = "UPDATE deliveries SET attempted_at = ?, attempted_in = ? WHERE id = ?"
    db.execute(query, (now, channel_id, delivery.id))


def is_sending(db: Connection, guild_id: int, kind: str) -> bool:
    """Whether its first attempt has begun, with no outcome yet."""
    query = """SELECT 1 FROM deliveries
        WHERE guild_id = ? AND kind = ? AND attempted_at IS NOT NULL AND failures = 0"""
    return bool(column(db, query, guild_id, kind))


def put_off(db: Connection, delivery: Delivery, due_at: float, *, failed: bool) -> bool:
    """False if it is no longer waiting."""
    query = "UPDATE deliveries SET due_at = ?, failures = failures + ? WHERE id = ?"
    return bool(db.execute(query, (due_at, failed, delivery.id)).rowcount)


def bring_back(
    db: Connection, guild_id: int, due_after: float, earliest: float, now: float
) -> None:
    """For those that a wrong clock put in the future. An attempt was no sooner than `earliest`."""
    db.execute(
        """UPDATE deliveries SET due_at = ?,
            attempted_at = CASE WHEN attempted_at IS NOT NULL THEN ? END
        WHERE guild_id = ? AND due_at > ?""",
        (now, earliest, guild_id, due_after),
    )


def remove(db: Connection, delivery: Delivery) -> None:
    db.execute("DELETE FROM deliveries WHERE id = ?", (delivery.id,))


def presume_attempted(db: Connection, guild_id: int, channel_id: int | None, at: float) -> None:
    """Have the channel searched before any of the day's posts is sent."""
    query = "UPDATE deliveries SET attempted_at = ?, attempted_in = ? WHERE id = ?"
    for delivery in waiting(db, guild_id):
        if delivery.subject.in_order and delivery.attempted_at is None:
            db.execute(query, (at, channel_id, delivery.id))


def presume_sent(db: Connection, guild_id: int, kind: str, at: float) -> None:
    """A search from any earlier could end before it, in a busy channel."""
    query = "UPDATE deliveries SET attempted_at = ? WHERE guild_id = ? AND kind = ?"
    db.execute(query, (at, guild_id, kind))


def presume_all_attempted(db: Connection) -> None:
    """The database that a backup replaced may have sent any of these since they fell due."""
    query = "SELECT id, kind, subject FROM deliveries WHERE attempted_in IS NULL"
    for row_id, kind, fields in db.execute(query).fetchall():
        if channel_id := subjects.load(kind, fields).channel(db):
            db.execute("UPDATE deliveries SET attempted_in = ? WHERE id = ?", (channel_id, row_id))
    db.execute(
        """UPDATE deliveries SET attempted_at = first_due_at, attempted_in = coalesce(
            attempted_in, (SELECT channel_id FROM guilds WHERE guilds.id = guild_id))"""
    )


def waiting(db: Connection, guild_id: int) -> list[Delivery]:
    query = """SELECT id, kind, subject, due_at, first_due_at, failures, attempted_at, attempted_in
        FROM deliveries WHERE guild_id = ? ORDER BY id"""
    return [
        Delivery(row_id, guild_id, subjects.load(kind, fields), *rest)
        for row_id, kind, fields, *rest in db.execute(query, (guild_id,))
    ]


def retry_now(
    db: Connection, now: float, guild_id: int | None = None, shards: Shards = ALL
) -> None:
    db.execute(
        f"""UPDATE deliveries SET due_at = ? WHERE failures > 0
        AND guild_id = coalesce(?, guild_id) AND {shards.holding("guild_id")}""",
        (now, guild_id),
    )


def _due_times(shards: Shards) -> list[str]:
    return [f"({times}) AS times WHERE {shards.holding('guild_id')}" for times in _DUE_TIMES]


def due_guilds(db: Connection, shards: Shards, now: float) -> list[int]:
    due = (f"SELECT guild_id FROM {times} AND due_at <= ?1" for times in _due_times(shards))
    return list(dict.fromkeys(column(db, " UNION ALL ".join(due), now)))


def next_due(db: Connection, shards: Shards, now: float) -> float | None:
    soonest = (f"SELECT min(due_at) FROM {times} AND due_at > ?1" for times in _due_times(shards))
    return min(filter(None, column(db, " UNION ALL ".join(soonest), now)), default=None)


def _erase(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    for delivery in waiting(db, guild_id):
        if delivery.subject.shows(user_id):
            remove(db, delivery)


_ABOUT_THEM = "json_extract(subject, '$.user_id') = :user"

personal.declare(
    personal.Fact(
        key="waiting_deliveries",
        order=200,
        query=f"""SELECT kind, subject, due_at, first_due_at FROM deliveries
            WHERE guild_id = :guild AND {_ABOUT_THEM} ORDER BY id""",
        erase=(_erase,),
        servers=f"SELECT guild_id FROM deliveries WHERE {_ABOUT_THEM}",
    )
)
