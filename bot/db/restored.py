"""What a database needs once it has gone back to a backup."""

from bot.core.outbox import deliveries
from bot.db import metadata
from bot.db.connection import Connection
from bot.db.table import column
from bot.features.reminders import daily_dms
from bot.features.seasons.subjects import MoveChampionRole
from bot.features.world import world_scores

NUMBERED_IN_BUTTONS = ("puzzles", "uploads", "queued", "tournaments")
# Not shown: it is for the operator.
NOTICED = (
    "is a backup or an older copy, so it counts as restored: nobody is named in the world table "
    "or sent a DM until they ask again"
)


def last_lost_id(now: float) -> int:
    """Buttons made since the backup must find nothing, not a later row with the same id."""
    return int(now * 1000)


def note(db: Connection, now: float) -> None:
    # Whoever played the open days after the backup must not lose a streak for it.
    db.execute("UPDATE days SET excused = 1 WHERE wrapped_up = 0")
    deliveries.presume_all_attempted(db)
    # A holder may have hidden, or deleted their data.
    for guild_id in column(db, "SELECT DISTINCT guild_id FROM role_holders"):
        deliveries.enqueue(db, guild_id, MoveChampionRole(), now)
    metadata.remember(db, metadata.RESTORED_AT, str(now))


def forget_opt_ins(db: Connection) -> None:
    """For when nothing tells who has opted out since the backup."""
    world_scores.leave_all(db)
    daily_dms.remove_all(db)


def last_time(db: Connection) -> float:
    """When the database was last restored, or 0."""
    return float(metadata.recall(db, metadata.RESTORED_AT) or 0)
