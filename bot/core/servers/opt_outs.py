"""What people have asked the bot to forget or stop, kept so that it outlives a restore."""

import secrets
from collections.abc import Callable, Iterable

from bot.core.servers import guilds, members, personal
from bot.core.servers.members import Member
from bot.core.servers.personal import digest
from bot.db import metadata
from bot.db.connection import Connection
from bot.db.recovery import identity
from bot.db.recovery.identity import OptOut
from bot.hooks import Hook

NO_SERVER = 0

erased = Hook[[Connection, int, int, float], None]()
"""A person's data in a server was erased at their request: the server's id, then theirs."""
visibility_changed = Hook[[Connection, int, float], None]()
"""Someone in this server hid, came back or was erased, so what is public may be out of date."""

_declared: dict[str, Callable[[Connection, int, int], object]] = {}


class OptOutsChanged:
    """The ledger is out of date."""


def declare(kind: str, carry_out: Callable[[Connection, int], object]) -> None:
    """How to carry out a kind of opt-out again, given a person's id, in a copy that lacks it."""
    declare_in_server(kind, lambda db, _, user_id: carry_out(db, user_id))


def declare_in_server(kind: str, carry_out: Callable[[Connection, int, int], object]) -> None:
    """The same for one that is about a server, whose id comes before the person's."""
    _declared[kind] = carry_out


def note(db: Connection, user_id: int, kind: str, guild_id: int = NO_SERVER) -> None:
    """An erasure takes the place of whatever it covers."""
    who = digest(user_id)
    if kind == "delete_everywhere":
        db.execute("DELETE FROM opt_outs WHERE who = ?", (who,))
    elif kind == "delete":
        query = "DELETE FROM opt_outs WHERE who = ? AND guild_id = ? AND kind != ?"
        db.execute(query, (who, guild_id, "delete_everywhere"))
    elif kind != "hide" and kind not in _declared:
        raise LookupError(f"No restore could carry out the opt-out {kind!r}. Declare it.")
    hidden_id = user_id if kind == "hide" else None
    _save(db, [OptOut(who, kind, guild_id, hidden_id, secrets.token_hex(8))])
    _advance(db)


def impose(db: Connection, user_id: int, kind: str) -> object:
    """For the operator: note a declared kind, and return what carrying it out does."""
    note(db, user_id, kind)
    return _declared[kind](db, NO_SERVER, user_id)


def take_back(db: Connection, user_id: int, kind: str, guild_id: int = NO_SERVER) -> None:
    query = "DELETE FROM opt_outs WHERE who = ? AND kind = ? AND guild_id = ?"
    if db.execute(query, (digest(user_id), kind, guild_id)).rowcount:
        _advance(db)


def _advance(db: Connection) -> None:
    metadata.advance(db)
    db.announce(OptOutsChanged())


def of_person(db: Connection, user_id: int) -> list[tuple[str, int]]:
    query = "SELECT kind, guild_id FROM opt_outs WHERE who = ? ORDER BY guild_id, kind"
    return db.execute(query, (digest(user_id),)).fetchall()


def hide(db: Connection, member: Member, hidden: bool, now: float) -> None:
    guilds.ensure(db, member.guild_id)
    members.set_hidden(db, member, hidden)
    (note if hidden else take_back)(db, member.user_id, "hide", member.guild_id)
    visibility_changed(db, member.guild_id, now)


def erase(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    """In one server, or with NO_SERVER, outside them."""
    if guild_id == NO_SERVER:
        personal.erase_shared(db, user_id, now)
    else:
        _erase_in_server(db, guild_id, user_id, now)
    note(db, user_id, "delete", guild_id)


def erase_everywhere(db: Connection, guild_ids: Iterable[int], user_id: int, now: float) -> None:
    personal.erase_shared(db, user_id, now)
    for guild_id in guild_ids:
        _erase_in_server(db, guild_id, user_id, now)
    note(db, user_id, "delete_everywhere")


def _erase_in_server(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    personal.erase(db, guild_id, user_id, now)
    erased(db, guild_id, user_id, now)
    visibility_changed(db, guild_id, now)


def note_hidden_members(db: Connection) -> None:
    query = "SELECT user_id, guild_id FROM members WHERE hidden = 1 AND user_id > 0"
    for user_id, guild_id in db.execute(query).fetchall():
        note(db, user_id, "hide", guild_id)


def catch_up(db: Connection, wanted: Iterable[OptOut], now: float) -> None:
    """Make these the database's opt-outs, and carry out those that it lacks."""
    latest = {each[:3]: each for each in wanted}.values()
    if set(latest) == (known := set(identity.opt_outs(db))):
        return
    user_ids = personal.everyone(db)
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
        case kind if kind in _declared:  # Or its feature has been removed.
            _declared[kind](db, guild_id, user_id)


def _save(db: Connection, opt_outs: Iterable[OptOut]) -> None:
    db.executemany(
        """INSERT INTO opt_outs VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (who, kind, guild_id) DO UPDATE SET token = excluded.token""",
        opt_outs,
    )
