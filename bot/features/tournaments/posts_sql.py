"""Which of a tournament's posts have been queued."""

from bot.db.connection import Connection
from bot.db.table import column
from bot.features.tournaments.subjects import AnnounceTournament, PostFinale


def awaiting_finale(db: Connection, guild_id: int, date: str) -> list[int]:
    """The ids of the tournaments that have begun by this date, earliest first."""
    query = """SELECT id FROM tournaments WHERE guild_id = ? AND first <= ? AND NOT EXISTS
        (SELECT 1 FROM tournament_posts WHERE tournament_id = id AND kind = ?) ORDER BY first, id"""
    return list(column(db, query, guild_id, date, PostFinale.kind))


def claim(db: Connection, post: AnnounceTournament | PostFinale) -> bool:
    """True only the first time."""
    query = """INSERT INTO tournament_posts (tournament_id, kind) VALUES (?, ?)
        ON CONFLICT DO NOTHING"""
    return bool(db.execute(query, (post.tournament_id, post.kind)).rowcount)


def release(db: Connection, post: AnnounceTournament) -> None:
    query = "DELETE FROM tournament_posts WHERE tournament_id = ? AND kind = ?"
    db.execute(query, (post.tournament_id, post.kind))
