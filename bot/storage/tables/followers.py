"""The following servers' dailies that stand for a shared one."""

from bot.storage.connection import Connection


def counting_for(
    db: Connection, original_id: int, user_id: int, now: float
) -> list[tuple[int, int, bool]]:
    """Those running in the player's servers: each one's id, its server, and if that has a room."""
    # The cross joins start from the player's few servers, and not from the thousands that follow.
    query = """SELECT puzzles.id, guilds.id, solvers_room
        FROM members CROSS JOIN puzzles CROSS JOIN days CROSS JOIN guilds
        WHERE members.user_id = ? AND original_id = ? AND puzzles.series_id = members.guild_id
            AND NOT replaced AND days.closes_at > ?
            AND days.series_id = puzzles.series_id AND days.number = puzzles.number
            AND posted AND NOT wrapped_up AND guilds.id = members.guild_id AND removed_at IS NULL"""
    return db.execute(query, (user_id, original_id, now)).fetchall()
