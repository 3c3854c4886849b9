"""The end of a season."""

from contextlib import suppress

import discord

from bot.errors import Refusal
from bot.services.rankings import seasons
from bot.storage.subjects import AnnounceSeason, MoveChampionRole
from cogs.delivery.attempt import Attempt, is_lasting
from cogs.framework.roles import why_cant_give
from cogs.ui import tables

_REASON = "Doublets season champion"
_UNKNOWN_MEMBER = 10007
# The day's post waits behind this, and hundreds may tie for a short month.
_MOST_LOOKED_UP = 20


async def pass_over_leavers(attempt: Attempt) -> None:
    for _ in range(_MOST_LOOKED_UP):
        if not (champion := await seasons.unconfirmed_champion(attempt.runtime, attempt.guild.id)):
            return
        await seasons.confirm(
            attempt.runtime, champion, present=not await _has_left(attempt, champion.user_id)
        )


async def _has_left(attempt: Attempt, user_id: int) -> bool:
    await attempt.sender.pace()
    try:
        await attempt.bot.http.get_member(attempt.server.id, user_id)
    except discord.HTTPException as error:
        if not is_lasting(error):
            raise
        return error.code == _UNKNOWN_MEMBER
    return False


async def announce(attempt: Attempt, subject: AnnounceSeason) -> None:
    await pass_over_leavers(attempt)
    if finale := await seasons.finale(attempt.runtime, attempt.guild.id, subject.month):
        await attempt.send(attempt.puzzle_channel(), tables.finale(finale))


async def move_role(attempt: Attempt, _: MoveChampionRole) -> None:
    await pass_over_leavers(attempt)
    http, server = attempt.bot.http, attempt.server
    to_give, to_take = await seasons.plan_roles(attempt.runtime, server.id)
    # A member who has left, or a role that was deleted, needs nothing more.
    for role_id, user_id in sorted(to_take):
        role = server.get_role(role_id)
        if role and role.is_assignable() and server.me.guild_permissions.manage_roles:
            await attempt.sender.pace()
            with suppress(discord.NotFound):
                await http.remove_role(server.id, user_id, role_id, reason=_REASON)
        elif role:
            continue
        await seasons.role_taken(attempt.runtime, server.id, role_id, user_id)
    for role_id, user_id in sorted(to_give):
        if role := server.get_role(role_id):
            if cause := why_cant_give(role):
                raise Refusal(cause)
            await attempt.sender.pace()
            with suppress(discord.NotFound):
                await http.add_role(server.id, user_id, role_id, reason=_REASON)
