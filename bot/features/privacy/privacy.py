"""A person's say over their own data."""

import json
from dataclasses import dataclass

from bot.core.cooldowns import PERSONAL_EXPORTS
from bot.core.days import puzzles
from bot.core.outbox import deliveries
from bot.core.outbox.subjects import DAY, Subject
from bot.core.runtime import Runtime
from bot.core.servers import guilds, members
from bot.core.servers.members import Member
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.db.database import snapshot
from bot.features.privacy import opt_outs, personal
from bot.features.seasons import seasons
from bot.features.world import world_scores
from bot.i18n import Language


@dataclass(frozen=True)
class TakeReminderRole(Subject, kind="unremind"):
    role_id: int
    user_id: int

    lifetime = 30 * DAY


@dataclass(frozen=True)
class Reach:
    """What an export or a deletion covers: where the person is acting, or everywhere."""

    guild_ids: list[int]
    shared: bool
    """What belongs to no server: the shared daily, the world table and the daily DM."""
    has_shared_data: bool
    has_other_servers: bool


def _reach(db: Connection, player: Player, everywhere: bool) -> Reach:
    here = {player.guild_id} if isinstance(player, Member) else set()
    others = personal.guilds_of(db, player.user_id) if everywhere or not here else []
    return Reach(
        sorted(here.union(others) if everywhere else here),
        everywhere or not here,
        personal.has_shared_data(db, player.user_id),
        bool(others),
    )


async def reach(runtime: Runtime, player: Player, *, everywhere: bool) -> Reach:
    return await runtime.db.read_long(lambda db: _reach(db, player, everywhere))


async def export(
    runtime: Runtime, player: Player, language: Language, *, everywhere: bool
) -> tuple[Reach, bytes]:
    """The shared daily is always included, as it holds a following server's boards."""
    runtime.cooldowns.spend(PERSONAL_EXPORTS, player.user_id)
    now, user_id = runtime.now(), player.user_id

    def write_out() -> tuple[Reach, bytes]:
        # Its own connection: years of play in many servers would hold up the shared reader.
        with snapshot(runtime.db.location) as db:
            covered = _reach(db, player, everywhere)
            servers = [
                {"id": str(guild_id), **personal.records(db, guild_id, user_id, now)}
                for guild_id in covered.guild_ids
            ]
            shared = personal.shared_records(db, user_id, now)
            shared["opt_outs_kept_after_deleting"] = [
                {"kind": kind, "guild_id": str(guild_id) if guild_id else None}
                for kind, guild_id in opt_outs.of_person(db, user_id)
                if everywhere or guild_id in (opt_outs.NO_SERVER, *covered.guild_ids)
            ]
        document = {"user_id": str(user_id), "guilds": servers, **shared}
        text = json.dumps(document, ensure_ascii=False, default=lambda each: each.render(language))
        return covered, text.encode()

    return await runtime.workers.in_thread(player.queue_key, write_out)


async def is_hidden(runtime: Runtime, member: Member) -> bool:
    return await runtime.db.read(lambda db: members.is_hidden(db, member.guild_id, member.user_id))


async def is_named_in_world(runtime: Runtime, player: Player) -> bool:
    return await runtime.db.read(lambda db: world_scores.name_of(db, player.user_id)) is not None


async def note_member(runtime: Runtime, member: Member) -> None:
    """So that `everywhere` covers a server where all they did was ask for reminders."""
    await runtime.db.write(lambda db: members.note_name(db, member))


async def hide(runtime: Runtime, member: Member, hidden: bool) -> None:
    now = runtime.now()

    def store(db: Connection) -> None:
        guilds.ensure(db, member.guild_id)
        members.note_name(db, member)
        members.set_hidden(db, member, hidden)
        record = opt_outs.note if hidden else opt_outs.take_back
        record(db, member.user_id, "hide", member.guild_id)
        _refresh_what_is_public(db, member.guild_id, now)

    await runtime.db.write(store)


async def delete(runtime: Runtime, player: Player, *, everywhere: bool) -> Reach:
    covered = await reach(runtime, player, everywhere=everywhere)
    now = runtime.now()
    await runtime.db.write(lambda db: _erase(db, player.user_id, covered, everywhere, now))
    await runtime.db.empty_log()
    return covered


def erase_everywhere(db: Connection, user_id: int, now: float) -> Reach:
    """For the operator."""
    covered = _reach(db, Player(0, user_id, ""), everywhere=True)
    _erase(db, user_id, covered, True, now)
    return covered


def _erase(db: Connection, user_id: int, covered: Reach, everywhere: bool, now: float) -> None:
    if covered.shared:
        personal.erase_shared(db, user_id, now)
    for guild_id in covered.guild_ids:
        personal.erase(db, guild_id, user_id, now)
        if role_id := guilds.get(db, guild_id).reminder_role_id:
            deliveries.enqueue(db, guild_id, TakeReminderRole(role_id, user_id), now)
        _refresh_what_is_public(db, guild_id, now)
    if everywhere:
        opt_outs.note(db, user_id, "delete_everywhere")
    else:
        opt_outs.note(db, user_id, "delete", *covered.guild_ids)


def _refresh_what_is_public(db: Connection, guild_id: int, now: float) -> None:
    seasons.review_roles(db, guild_id, now)
    puzzles.all_changed(db, guild_id, now)
