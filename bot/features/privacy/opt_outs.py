"""What people have asked the bot to forget or stop, kept so that it outlives a restore."""

import secrets
from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.core.servers import guilds, members
from bot.core.servers.members import Member
from bot.core.servers.used_limits import digest
from bot.db import metadata
from bot.db.connection import Connection
from bot.db.table import column
from bot.features.privacy import personal
from bot.features.reminders import daily_dms
from bot.features.world import world_scores

Kind = Literal["delete_everywhere", "delete", "hide", "leave_world", "name_removed", "stop_dms"]
NO_SERVER = 0

# Not shown: it is SQL.
_USER_IDS = " UNION ".join(
    f"SELECT {name} FROM {table} WHERE {name} IS NOT NULL"
    for name, tables in {
        "user_id": "members players player_languages daily_dms results boards unfinished "
        "revisions appeals coop_moves",
        "owner_id": "puzzles",
        "setter_id": "queued",
    }.items()
    for table in tables.split()
)


class OptOutsChanged:
    """The ledger is out of date."""


class OptOut(NamedTuple):
    who: str
    kind: Kind
    guild_id: int
    hidden_id: int | None
    token: str


def note(db: Connection, user_id: int, kind: Kind, guild_id: int = NO_SERVER) -> None:
    """An erasure takes the place of whatever it covers."""
    who = digest(user_id)
    if kind == "delete_everywhere":
        db.execute("DELETE FROM opt_outs WHERE who = ?", (who,))
    elif kind == "delete":
        query = "DELETE FROM opt_outs WHERE who = ? AND guild_id = ? AND kind != ?"
        db.execute(query, (who, guild_id, "delete_everywhere"))
    hidden_id = user_id if kind == "hide" else None
    _save(db, [OptOut(who, kind, guild_id, hidden_id, secrets.token_hex(8))])
    _advance(db)


def take_back(db: Connection, user_id: int, kind: Kind, guild_id: int = NO_SERVER) -> None:
    query = "DELETE FROM opt_outs WHERE who = ? AND kind = ? AND guild_id = ?"
    if db.execute(query, (digest(user_id), kind, guild_id)).rowcount:
        _advance(db)


def _advance(db: Connection) -> None:
    metadata.advance(db)
    db.announce(OptOutsChanged())


def note_hidden_members(db: Connection) -> None:
    query = "SELECT user_id, guild_id FROM members WHERE hidden = 1 AND user_id > 0"
    for user_id, guild_id in db.execute(query).fetchall():
        note(db, user_id, "hide", guild_id)


def of_person(db: Connection, user_id: int) -> list[tuple[Kind, int]]:
    query = "SELECT kind, guild_id FROM opt_outs WHERE who = ? ORDER BY guild_id, kind"
    return db.execute(query, (digest(user_id),)).fetchall()


def every(db: Connection) -> list[OptOut]:
    return list(map(OptOut._make, db.execute(f"SELECT {', '.join(OptOut._fields)} FROM opt_outs")))


def catch_up(db: Connection, wanted: Iterable[OptOut], now: float) -> None:
    """Make these the database's opt-outs, and carry out those that it lacks."""
    latest = {each[:3]: each for each in wanted}.values()
    if set(latest) == (known := set(every(db))):
        return
    user_ids = {digest(each): each for each in column(db, _USER_IDS)}
    # Hiding comes last, as one that an erasure covered is no longer wanted.
    for each in sorted(set(latest) - known, key=lambda each: each.kind == "hide"):
        if user_id := each.hidden_id or user_ids.get(each.who):
            _carry_out(db, user_id, each, now)
    db.execute("DELETE FROM opt_outs")
    _save(db, latest)


def _carry_out(db: Connection, user_id: int, opt_out: OptOut, now: float) -> None:
    guild_id = opt_out.guild_id
    match opt_out.kind:
        case "delete_everywhere":
            guild_ids = personal.guilds_of(db, user_id)
            personal.erase_shared(db, user_id, now)
            for each in guild_ids:
                personal.erase(db, each, user_id, now)
        case "delete" if guild_id == NO_SERVER:
            personal.erase_shared(db, user_id, now)
        case "delete":
            personal.erase(db, guild_id, user_id, now)
        case "hide":
            guilds.ensure(db, guild_id)
            member = members.find(db, guild_id, user_id) or Member(guild_id, user_id, "")
            members.set_hidden(db, member, True)
        case "leave_world" | "name_removed":
            world_scores.leave(db, user_id)
        case "stop_dms":
            daily_dms.remove(db, user_id)


def _save(db: Connection, opt_outs: Iterable[OptOut]) -> None:
    db.executemany(
        """INSERT INTO opt_outs VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (who, kind, guild_id) DO UPDATE SET token = excluded.token""",
        opt_outs,
    )
