"""PostgreSQL's advisory locks, which go with the session that holds them."""

from collections.abc import Set

from bot.db.location import Url
from bot.db.postgres import schema
from bot.db.postgres.connection import PostgresConnection
from bot.db.shards import Shards
from bot.db.sqlite.migrate import APPLICATION_ID

# The first halves of two-part keys. Players and servers are locked by their ids, in one part.
_WRITING, _TAKING, _TOTAL, SHARD = range(APPLICATION_ID, APPLICATION_ID + 4)
_HELD = f"""SELECT classid, objid FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
    AND classid IN ({_TOTAL}, {SHARD}) AND pid != pg_backend_pid()"""
# Each statement after the locks must see what their last holder wrote.
_BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED"
ALONE = f"{_BEGIN}; SELECT pg_advisory_xact_lock({_WRITING}, 0)"


def beside_others(ids: Set[int]) -> str:
    """Every process locks in the same order, so none can deadlock here."""
    each = f"SELECT pg_advisory_xact_lock(unnest(ARRAY{sorted(ids)}::bigint[]))"
    return f"{_BEGIN}; SELECT pg_advisory_xact_lock_shared({_WRITING}, 0); {each}"


def numbers(shards: Shards) -> tuple[int, tuple[int, ...]]:
    """A process that leaves the total to Discord counts as shard 0 of 0."""
    return shards.total or 0, shards.ids or tuple(range(shards.total or 1))


def obstacle(db: PostgresConnection, url: Url, shards: Shards) -> str | None:
    """Why the shards can't be taken now, if they can't."""
    total, ids = numbers(shards)
    held = db.execute(_HELD).fetchall()
    if not schema.is_current(db, url) and held:
        return "the database needs upgrading, and processes of an older release are using it"
    if any(kind == _TOTAL and number != total for kind, number in held):
        return "another process is running with a different DOUBLETS_SHARDS"
    if taken := [number for kind, number in held if kind == SHARD and number in ids]:
        return f"another process holds shard {min(taken)}"
    return None


def take(db: PostgresConnection, url: Url, shards: Shards) -> str | None:
    """All of the shards, or else none and the reason. The first to take any sets up the tables."""
    db.run(f"{_BEGIN}; SELECT pg_advisory_xact_lock({_TAKING}, 0)")
    if not (reason := obstacle(db, url, shards)):
        schema.upgrade(db, url)
        total, ids = numbers(shards)
        db.run(
            f"SELECT pg_advisory_lock_shared({_TOTAL}, {total});"
            f"SELECT pg_advisory_lock({SHARD}, unnest(ARRAY{list(ids)}))"
        )
    db.commit()
    return reason


def held_by(db: PostgresConnection, name: str) -> bool:
    """Whether the session with this application name holds shards."""
    query = f"""SELECT 1 FROM pg_locks JOIN pg_stat_activity USING (pid)
        WHERE locktype = 'advisory' AND objsubid = 2 AND classid = {SHARD} AND granted
        AND application_name = ?"""
    return bool(db.execute(query, (name,)).fetchall())


def keep_out(db: PostgresConnection) -> bool:
    """Begin a transaction during which no process can start. False if one is running."""
    db.run(f"{_BEGIN}; SELECT pg_advisory_xact_lock({_TAKING}, 0)")
    return not db.execute(_HELD).fetchall()
