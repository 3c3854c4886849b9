"""Players' requests for words, kept for each of a server's lists by its name."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.days import revisions
from bot.core.days.dictionaries import ListState, describe
from bot.core.runtime import Runtime
from bot.core.servers import members, personal, used_limits
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.i18n import Plural

APPEALS_A_DAY = 5
_DAY = 24 * 3600


@dataclass(frozen=True)
class Queue:
    dictionary: ListState
    words: list[tuple[str, int]]


def _queue(runtime: Runtime, db: Connection, guild_id: int) -> Queue:
    current = revisions.current(db, guild_id)
    return Queue(describe(runtime, db, current), _waiting(db, guild_id, current.name))


async def queue(runtime: Runtime, guild_id: int) -> Queue:
    return await runtime.db.read(lambda db: _queue(runtime, db, guild_id))


def _waiting(db: Connection, guild_id: int, name: str) -> list[tuple[str, int]]:
    """Each waiting word with how many asked for it, most requested first."""
    query = """SELECT word, count(*) FROM appeals WHERE guild_id = ? AND name = ? AND open = 1
        GROUP BY word ORDER BY count(*) DESC, min(made_at), word"""
    return db.execute(query, (guild_id, name)).fetchall()


async def in_brief(runtime: Runtime, guild_id: int) -> tuple[str, int]:
    """The name of the list in use, and how many words wait. It loads no list."""

    def read(db: Connection) -> tuple[str, int]:
        name = revisions.current(db, guild_id).name
        return name, len(_waiting(db, guild_id, name))

    return await runtime.db.read(read)


def add(db: Connection, member: Member, name: str, word: str, now: float) -> None:
    guild_id, user_id = member.guild_id, member.user_id
    made = _others_since(db, guild_id, user_id, word, now - _DAY)
    made += len(used_limits.subjects(db, member, "appeal", now))
    if made >= APPEALS_A_DAY:
        raise Refusal(
            Plural(
                "You can appeal {count} word a day. Try again tomorrow.",
                "You can appeal {count} words a day. Try again tomorrow.",
                APPEALS_A_DAY,
            )
        )
    members.note_name(db, member)
    db.execute(
        """INSERT INTO appeals VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT (guild_id, name, word, user_id)
        DO UPDATE SET open = 1, made_at = excluded.made_at WHERE appeals.open = 0""",
        (guild_id, name, word, user_id, now),
    )


def _others_since(db: Connection, guild_id: int, user_id: int, word: str, since: float) -> int:
    query = """SELECT count(*) FROM appeals
        WHERE guild_id = ? AND user_id = ? AND word != ? AND made_at > ?"""
    return int(db.execute(query, (guild_id, user_id, word, since)).fetchone()[0])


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


def drop_decided(db: Connection, made_before: float) -> None:
    db.execute("DELETE FROM appeals WHERE open = 0 AND made_at < ?", (made_before,))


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
