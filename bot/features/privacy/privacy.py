"""A person's say over their own data."""

import json
from dataclasses import dataclass

from bot.core.cooldowns import PERSONAL_EXPORTS
from bot.core.play import cards
from bot.core.results import names
from bot.core.runtime import Runtime
from bot.core.servers import opt_outs, personal
from bot.core.servers.members import Member
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.db.database import snapshot
from bot.i18n import Language, Text


@dataclass(frozen=True)
class Reach:
    """What an export or a deletion covers: where the person is acting, or everywhere."""

    guild_ids: list[int]
    shared: bool
    """What belongs to no server, such as the shared daily."""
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


async def still_named(runtime: Runtime, player: Player) -> list[Text | None]:
    return await runtime.db.read(lambda db: names.named_elsewhere(db, player))


async def hide(runtime: Runtime, member: Member, hidden: bool) -> None:
    now = runtime.now()

    def store(db: Connection) -> None:
        opt_outs.hide(db, member, hidden, now)
        cards.follow_player(db, member.guild_id, member.user_id, now)

    await runtime.db.write(store)


async def delete(runtime: Runtime, player: Player, *, everywhere: bool) -> Reach:
    covered = await reach(runtime, player, everywhere=everywhere)
    now, user_id = runtime.now(), player.user_id

    def erase(db: Connection) -> None:
        if everywhere:
            opt_outs.erase_everywhere(db, covered.guild_ids, user_id, now)
        else:
            here = player.guild_id if isinstance(player, Member) else opt_outs.NO_SERVER
            opt_outs.erase(db, here, user_id, now)

    await runtime.db.write(erase)
    await runtime.db.empty_log()
    return covered
