"""Players' display names, kept so that tables need no privileged intent, and who is hidden."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.servers import personal
from bot.core.servers.players import Player
from bot.db.connection import Connection


@dataclass(frozen=True)
class Member(Player):
    """A player in a server, whose series is that server's."""

    hidden: bool = False
    role_ids: tuple[int, ...] = ()
    """As Discord showed them when the member acted. They are not stored."""
    app_language: str | None = None
    """That of their Discord app, if the action told it."""

    @property
    def guild_id(self) -> int:
        return self.series_id


class Naming(NamedTuple):
    user_id: int
    name: str
    hidden: bool
    named_after: int
    """The id of the newest puzzle when this name was first seen."""


_MEMBERS = "SELECT guild_id, user_id, name, hidden FROM members WHERE guild_id = ?"
# A hidden player's place among equals must not depend on their name.
NAME_TO_SORT = "CASE WHEN hidden = 1 THEN '' ELSE name END"
_NEWEST_PUZZLE = "SELECT coalesce(max(id), 0) FROM puzzles"


def note_name(db: Connection, member: Member) -> None:
    db.execute(
        f"""INSERT INTO members (guild_id, user_id, name, named_after)
        VALUES (?, ?, ?, ({_NEWEST_PUZZLE})) ON CONFLICT (guild_id, user_id)
        DO UPDATE SET name = excluded.name, named_after = excluded.named_after
        WHERE members.name != excluded.name""",
        (member.guild_id, member.user_id, member.name),
    )


def rename(db: Connection, member: Member) -> None:
    if find(db, member.guild_id, member.user_id):
        note_name(db, member)


def namings(db: Connection, guild_id: int, user_ids: list[int]) -> list[Naming]:
    query = """SELECT user_id, name, hidden, named_after FROM members
        WHERE guild_id = ? AND user_id IN (SELECT value FROM json_each(?))"""
    return list(map(Naming._make, db.execute(query, (guild_id, json.dumps(user_ids)))))


def naming_now(db: Connection, member: Player) -> Naming:
    """As it would be once their name was noted."""
    known = next(iter(namings(db, member.series_id, [member.user_id])), None)
    if known and known.name == member.name:
        return known
    [newest] = db.execute(_NEWEST_PUZZLE).fetchone()
    return Naming(member.user_id, member.name, bool(known and known.hidden), newest)


def is_hidden(db: Connection, guild_id: int, user_id: int) -> bool:
    member = find(db, guild_id, user_id)
    return bool(member and member.hidden)


def visible(db: Connection, guild_id: int) -> list[Member]:
    return [Member(*row) for row in db.execute(f"{_MEMBERS} AND hidden = 0", (guild_id,))]


def find(db: Connection, guild_id: int, user_id: int) -> Member | None:
    row = db.execute(f"{_MEMBERS} AND user_id = ?", (guild_id, user_id)).fetchone()
    return Member(*row) if row else None


def set_hidden(db: Connection, member: Member, hidden: bool) -> None:
    note_name(db, member)
    query = "UPDATE members SET hidden = ? WHERE guild_id = ? AND user_id = ?"
    db.execute(query, (hidden, member.guild_id, member.user_id))


personal.declare(
    personal.Fact(
        key="profile",
        order=10,
        query=f"SELECT name, hidden FROM members WHERE {personal.THEIRS}",
        erase=(f"DELETE FROM members WHERE {personal.THEIRS}",),
        servers="SELECT guild_id FROM members WHERE user_id = :user",
        people="SELECT user_id FROM members",
    ),
    personal.Fact(
        key="name_first_seen",
        order=20,
        query=f"SELECT named_after AS after_puzzle FROM members WHERE {personal.THEIRS}",
        erase=(),
    ),
    personal.Fact(
        key="taking_part",
        order=30,
        query=f"SELECT plays, check_after FROM members WHERE {personal.THEIRS}",
        erase=(),
    ),
)
