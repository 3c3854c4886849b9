"""A member's say over their own data."""

import json

from bot.i18n import Language
from bot.runtime.cooldowns import PERSONAL_EXPORTS
from bot.runtime.runtime import Runtime
from bot.services.play import redraws, room
from bot.services.rankings import seasons
from bot.storage.connection import Connection
from bot.storage.migrate import snapshot
from bot.storage.subjects import TakeReminderRole
from bot.storage.tables import deliveries, guilds, members, personal, used_limits
from bot.storage.tables.members import Member


def _scope(db: Connection, member: Member, everywhere: bool) -> list[int]:
    others = personal.guilds_of(db, member.user_id) if everywhere else []
    return sorted({member.guild_id, *others})


async def export(
    runtime: Runtime, member: Member, language: Language, *, everywhere: bool
) -> bytes:
    runtime.cooldowns.spend(PERSONAL_EXPORTS, member.user_id)
    now = runtime.now()

    def write_out() -> bytes:
        # Its own connection: years of play in many servers would hold up the shared reader.
        with snapshot(runtime.db.path) as db:
            servers = [
                {"id": str(guild_id), **personal.records(db, guild_id, member.user_id, now)}
                for guild_id in _scope(db, member, everywhere)
            ]
        document = {"user_id": str(member.user_id), "guilds": servers}
        return json.dumps(
            document, ensure_ascii=False, default=lambda phrase: phrase.render(language)
        ).encode()

    return await runtime.workers.in_thread(member.guild_id, write_out)


async def is_hidden(runtime: Runtime, member: Member) -> bool:
    return await runtime.db.read(lambda db: members.is_hidden(db, member.guild_id, member.user_id))


async def note_member(runtime: Runtime, member: Member) -> None:
    """So that `everywhere` covers a server where all they did was ask for reminders."""
    await runtime.db.write(lambda db: members.note_name(db, member))


async def hide(runtime: Runtime, member: Member, hidden: bool) -> None:
    now = runtime.now()

    def store(db: Connection) -> None:
        guilds.ensure(db, member.guild_id)
        members.note_name(db, member)
        members.set_hidden(db, member, hidden)
        room.consider(db, member.guild_id, member.user_id, now)
        _refresh_what_is_public(db, member.guild_id, now)

    await runtime.db.write(store)


async def delete(runtime: Runtime, member: Member, *, everywhere: bool) -> list[int]:
    """Returns the servers that it touched."""
    touched = await runtime.db.read(lambda db: _scope(db, member, everywhere))
    now = runtime.now()

    def erase(db: Connection) -> None:
        for guild_id in touched:
            personal.erase(db, guild_id, member.user_id, now)
            if role_id := guilds.get(db, guild_id).reminder_role_id:
                subject = TakeReminderRole(role_id, member.user_id)
                deliveries.enqueue(db, guild_id, subject, now)
            _refresh_what_is_public(db, guild_id, now)

    await runtime.db.write(erase)
    await runtime.db.empty_log()
    return touched


async def forget_expired(runtime: Runtime) -> None:
    now = runtime.now()
    await runtime.db.write(lambda db: used_limits.drop_expired(db, now))
    await runtime.db.empty_log()


def _refresh_what_is_public(db: Connection, guild_id: int, now: float) -> None:
    seasons.review_roles(db, guild_id, now)
    redraws.redraw_all(db, guild_id, now)
