"""Taking the reminder role from a member who deleted their data."""

from contextlib import suppress

import discord

from bot.errors import Refusal
from cogs.errands.errand import Errand


async def take_role(errand: Errand) -> None:
    server = errand.server
    role_id, user_id = map(int, errand.delivery.subject.split(":"))
    if not (role := server.get_role(role_id)):
        return
    if not (role.is_assignable() and server.me.guild_permissions.manage_roles):
        raise Refusal("I need Manage Roles, and a role above the reminder role, to take it back.")
    await errand.sender.pace()
    with suppress(discord.NotFound):
        await errand.bot.http.remove_role(server.id, user_id, role_id, reason="Reminders are off")
