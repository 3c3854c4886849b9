"""Players' requests for words, kept for each of a server's lists by its name."""

from collections.abc import Iterable

from bot.core.servers import personal, used_limits
from bot.db.connection import Connection


def add(db: Connection, guild_id: int, name: str, word: str, user_id: int, now: float) -> None:
    db.execute(
        """INSERT INTO appeals VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT (guild_id, name, word, user_id)
        DO UPDATE SET open = 1, made_at = excluded.made_at WHERE appeals.open = 0""",
        (guild_id, name, word, user_id, now),
    )


def others_since(db: Connection, guild_id: int, user_id: int, word: str, since: float) -> int:
    query = """SELECT count(*) FROM appeals
        WHERE guild_id = ? AND user_id = ? AND word != ? AND made_at > ?"""
    return int(db.execute(query, (guild_id, user_id, word, since)).fetchone()[0])


def queue(db: Connection, guild_id: int, name: str) -> list[tuple[str, int]]:
    """Each waiting word with how many asked for it, most requested first."""
    query = """SELECT word, count(*) FROM appeals WHERE guild_id = ? AND name = ? AND open = 1
        GROUP BY word ORDER BY count(*) DESC, min(made_at), word"""
    return db.execute(query, (guild_id, name)).fetchall()


def close(db: Connection, guild_id: int, name: str, words: Iterable[str]) -> None:
    """Closed appeals stay, because they still count towards a player's daily limit."""
    db.executemany(
        "UPDATE appeals SET open = 0 WHERE guild_id = ? AND name = ? AND word = ?",
        [(guild_id, name, word) for word in words],
    )


def reject(db: Connection, guild_id: int, name: str, word: str) -> None:
    close(db, guild_id, name, [word])
    query = "INSERT INTO rejected_words VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    db.execute(query, (guild_id, name, word))


def is_rejected(db: Connection, guild_id: int, name: str, word: str) -> bool:
    query = "SELECT 1 FROM rejected_words WHERE guild_id = ? AND name = ? AND word = ?"
    return bool(db.execute(query, (guild_id, name, word)).fetchall())


def forget_list(db: Connection, guild_id: int, name: str) -> None:
    db.execute("DELETE FROM appeals WHERE guild_id = ? AND name = ?", (guild_id, name))
    db.execute("DELETE FROM rejected_words WHERE guild_id = ? AND name = ?", (guild_id, name))


personal.declare(
    personal.Fact(
        key="appeals",
        order=180,
        query=f"""SELECT name AS dictionary, word, made_at, open FROM appeals
            WHERE {personal.THEIRS} ORDER BY name, word""",
        erase=(
            used_limits.keep(f"""SELECT 'appeal', '', made_at + 86400 FROM appeals
                WHERE {personal.THEIRS} AND made_at + 86400 > :now"""),
            f"DELETE FROM appeals WHERE {personal.THEIRS}",
        ),
        people="SELECT user_id FROM appeals",
    )
)


def drop_decided(db: Connection, made_before: float) -> None:
    db.execute("DELETE FROM appeals WHERE open = 0 AND made_at < ?", (made_before,))
