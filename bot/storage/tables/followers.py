"""The following servers' dailies that stand for a shared one."""

from bot.storage.connection import Connection
from bot.storage.table import column
from bot.storage.tables import results

_THEIRS = "series_id = members.guild_id AND user_id = members.user_id"
# Asking for reminders or to be hidden makes a member too. The likeliest signs of play come first.
_HAS_PLAYED = f"""EXISTS (
    SELECT 1 FROM totals WHERE {_THEIRS} AND period = '{results.ALL_TIME}'
    UNION ALL SELECT 1 FROM puzzles AS running CROSS JOIN boards
        WHERE {_THEIRS} AND puzzle_id = running.id AND running.closes_at > :now AND final = 0
    UNION ALL SELECT 1 FROM results WHERE {_THEIRS}
    UNION ALL SELECT 1 FROM unfinished WHERE {_THEIRS}
    UNION ALL SELECT 1 FROM puzzles AS begun WHERE begun.series_id = members.guild_id
        AND begun.owner_id = members.user_id AND begun.mode != 'daily')"""


def counting_for(db: Connection, original_id: int, user_id: int, now: float) -> list[int]:
    """Those running in the player's servers."""
    # The cross joins start from the player's few servers, and not from the thousands that follow.
    query = f"""SELECT puzzles.id
        FROM members CROSS JOIN puzzles CROSS JOIN days CROSS JOIN guilds
        WHERE members.user_id = :user AND original_id = :original
            AND puzzles.series_id = members.guild_id AND replaced = 0 AND days.closes_at > :now
            AND days.series_id = puzzles.series_id AND days.number = puzzles.number
            AND posted = 1 AND wrapped_up = 0 AND guilds.id = members.guild_id
            AND removed_at IS NULL AND {_HAS_PLAYED}"""
    rows = db.execute(query, {"user": user_id, "original": original_id, "now": now})
    return [puzzle_id for (puzzle_id,) in rows]


def with_results(db: Connection, original_id: int, guild_id: int, now: float) -> list[int]:
    """Those who have played in the server, and have a result on the shared daily."""
    query = f"""SELECT members.user_id FROM members CROSS JOIN results AS done
        WHERE guild_id = :guild AND done.puzzle_id = :original AND done.user_id = members.user_id
            AND {_HAS_PLAYED}"""
    rows = db.execute(query, {"guild": guild_id, "original": original_id, "now": now})
    return [user_id for (user_id,) in rows]


def not_yet_counted(db: Connection, guild_id: int, number: int | None, user_id: int) -> list[int]:
    """The server's dailies of that day whose shared result it doesn't have."""
    query = """SELECT id FROM puzzles WHERE series_id = ?1 AND mode = 'daily' AND number = ?2
        AND replaced = 0
        AND EXISTS (SELECT 1 FROM results WHERE puzzle_id = original_id AND user_id = ?3)
        AND NOT EXISTS (SELECT 1 FROM results WHERE puzzle_id = id AND user_id = ?3)"""
    return column(db, query, guild_id, number, user_id)
