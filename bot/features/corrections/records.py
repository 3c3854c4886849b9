"""Who is banned, what is void, and finding a player who may have left the server."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.core.cooldowns import SEARCHES
from bot.core.results import names
from bot.core.results.names import PublicName
from bot.core.runtime import Runtime
from bot.core.servers import members
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.db.table import column
from bot.errors import Refusal
from bot.features.corrections import voids

MOST_FOUND = 25
_IDS = range(10**15, 2**63)


class Records(NamedTuple):
    banned: list[int]
    voided: list[voids.Void]


async def of_server(runtime: Runtime, guild_id: int) -> Records:
    def gather(db: Connection) -> Records:
        banned = column(db, "SELECT user_id FROM bans WHERE guild_id = ? ORDER BY 1", guild_id)
        return Records(banned, voids.of_server(db, guild_id))

    return await runtime.db.read(gather)


async def called(runtime: Runtime, guild_id: int, user_ids: Iterable[int]) -> dict[int, PublicName]:
    """Leaves out anyone whose name isn't stored: a ban needs no play, and outlasts a deletion."""
    wanted = list(user_ids)
    known = await runtime.db.read(lambda db: members.namings(db, guild_id, wanted))
    return await names.of(runtime, guild_id, [each.user_id for each in known])


async def find(runtime: Runtime, moderator: Member, typed: str) -> dict[int, str]:
    """By user id, or by part of a name that is public. The closest matches come first."""
    runtime.cooldowns.spend(SEARCHES, moderator.user_id)
    if typed.isdecimal() and int(typed) in _IDS:
        return {int(typed): typed}
    wanted = typed.removeprefix("@").casefold()

    def matching(db: Connection) -> list[int]:
        everyone = members.visible(db, moderator.guild_id)
        found = [each for each in everyone if wanted in each.name.casefold()]
        found.sort(key=lambda each: (len(each.name), each.name, each.user_id))
        return [each.user_id for each in found[:MOST_FOUND]]

    public = await names.of(runtime, moderator.guild_id, await runtime.db.read_long(matching))
    if found := {user_id: name for user_id, name in public.items() if isinstance(name, str)}:
        return found
    raise Refusal("No player here has that in their name. Try fewer letters, or their user id.")
