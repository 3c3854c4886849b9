"""The end of a season."""

from contextlib import suppress

import discord

from bot.errors import Refusal
from bot.services.rankings import seasons
from cogs.delivery.attempt import Errand, is_lasting
from cogs.framework.roles import why_cant_give
from cogs.ui import tables

_REASON = "Doublets season champion"
_UNKNOWN_MEMBER = 10007
# The day's post waits behind this, and hundreds may tie for a short month.
_MOST_LOOKED_UP = 20


async def pass_over_leavers(errand: Errand) -> None:
    for _ in range(_MOST_LOOKED_UP):
        if not (champion := await seasons.unconfirmed_champion(errand.core, errand.guild.id)):
            return
        await seasons.confirm(
            errand.core, champion, present=not await _has_left(errand, champion.user_id)
        )


async def _has_left(errand: Errand, user_id: int) -> bool:
    await errand.sender.pace()
    try:
        await errand.bot.http.get_member(errand.server.id, user_id)
    except discord.HTTPException as error:
        if not is_lasting(error):
            raise
        return error.code == _UNKNOWN_MEMBER
    return False


async def announce(errand: Errand) -> None:
    await pass_over_leavers(errand)
    if finale := await seasons.finale(errand.core, errand.guild.id, errand.delivery.subject):
        await errand.send(errand.puzzle_channel(), tables.finale(finale))


async def move_role(errand: Errand) -> None:
    await pass_over_leavers(errand)
    http, server = errand.bot.http, errand.server
    to_give, to_take = await seasons.plan_roles(errand.core, server.id)
    # A member who has left, or a role that was deleted, needs nothing more.
    for role_id, user_id in sorted(to_take):
        role = server.get_role(role_id)
        if role and role.is_assignable() and server.me.guild_permissions.manage_roles:
            await errand.sender.pace()
            with suppress(discord.NotFound):
                await http.remove_role(server.id, user_id, role_id, reason=_REASON)
        elif role:
            continue
        await seasons.role_taken(errand.core, server.id, role_id, user_id)
    for role_id, user_id in sorted(to_give):
        if role := server.get_role(role_id):
            if cause := why_cant_give(role):
                raise Refusal(cause)
            await errand.sender.pace()
            with suppress(discord.NotFound):
                await http.add_role(server.id, user_id, role_id, reason=_REASON)
