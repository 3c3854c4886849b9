"""Giving and taking the champion role."""

from contextlib import suppress

import discord

from bot.errors import Refusal
from bot.features.seasons import seasons
from bot.features.seasons.settings import CHAMPION_ROLE
from bot.features.seasons.subjects import MoveChampionRole
from bot.i18n import Message
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt
from cogs.framework.roles import why_cant_use
from cogs.seasons.delivery import pass_over_leavers


async def move_champion_role(attempt: Attempt, _: MoveChampionRole) -> None:
    await pass_over_leavers(attempt)
    http, server = attempt.bot.http, attempt.server
    # Translators: a reason in the server's audit log.
    reason = Message("Doublets season champion").render(attempt.language)
    to_give, to_take = await seasons.plan_roles(attempt.runtime, server.id)
    # A member who has left, or a role that was deleted, needs nothing more.
    for role_id, user_id in sorted(to_take):
        role = server.get_role(role_id)
        if role and role.is_assignable() and server.me.guild_permissions.manage_roles:
            await attempt.sender.pace()
            with suppress(discord.NotFound):
                await http.remove_role(server.id, user_id, role_id, reason=reason)
        elif role:
            continue
        await seasons.role_taken(attempt.runtime, server.id, role_id, user_id)
    for role_id, user_id in sorted(to_give):
        if role := server.get_role(role_id):
            if cause := why_cant_use(role, attempt.guild, CHAMPION_ROLE):
                raise Refusal(cause)
            await attempt.sender.pace()
            with suppress(discord.NotFound):
                await http.add_role(server.id, user_id, role_id, reason=reason)


def connect() -> None:
    handlers.add(MoveChampionRole, move_champion_role)
