"""A member's say over their own data."""

import json

from bot.services import gatherings, seasons
from bot.services.core import Core
from bot.storage import guilds, members, personal
from bot.storage.database import Connection
from bot.storage.members import Member


def _scope(db: Connection, member: Member, everywhere: bool) -> list[int]:
    others = personal.guilds_of(db, member.user_id) if everywhere else []
    return sorted({member.guild_id, *others})


async def export(core: Core, member: Member, *, everywhere: bool) -> bytes:
    servers = await core.db.read(
        lambda db: [
            {"id": str(guild_id), **personal.records(db, guild_id, member.user_id)}
            for guild_id in _scope(db, member, everywhere)
        ]
    )
    document = {"user_id": str(member.user_id), "guilds": servers}
    return await core.workers.in_thread(
        member.guild_id, lambda: json.dumps(document, ensure_ascii=False).encode()
    )


async def is_hidden(core: Core, member: Member) -> bool:
    return await core.db.read(lambda db: members.is_hidden(db, member.guild_id, member.user_id))


async def hide(core: Core, member: Member, hidden: bool) -> None:
    now = core.now()

    def store(db: Connection) -> None:
        guilds.ensure(db, member.guild_id)
        members.table.put(db, member, hidden=hidden)
        _refresh_what_is_public(db, member.guild_id, now)

    await core.db.write(store)


async def delete(core: Core, member: Member, *, everywhere: bool) -> list[int]:
    """Returns the servers that it touched."""
    now = core.now()

    def erase(db: Connection) -> list[int]:
        touched = _scope(db, member, everywhere)
        for guild_id in touched:
            personal.erase(db, guild_id, member.user_id, now)
            _refresh_what_is_public(db, guild_id, now)
        return touched

    return await core.db.write(erase)


def _refresh_what_is_public(db: Connection, guild_id: int, now: float) -> None:
    seasons.review_roles(db, guild_id, now)
    gatherings.redraw_all(db, guild_id, now)
