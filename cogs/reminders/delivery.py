"""Taking the reminder role from someone who has deleted their data."""

from contextlib import suppress

import discord

from bot.errors import Refusal
from bot.features.reminders.pings import TakeReminderRole
from bot.i18n import Message
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt


async def take_reminder_role(attempt: Attempt, subject: TakeReminderRole) -> None:
    role_id, user_id = subject.role_id, subject.user_id
    server = attempt.server
    if not (role := server.get_role(role_id)):
        return
    if not role.is_assignable() or not server.me.guild_permissions.manage_roles:
        raise Refusal("I'm not allowed to take the reminder role away.")
    # Translators: a reason in the server's audit log.
    reason = Message("Deleted their data").render(attempt.language)
    await attempt.sender.pace()
    with suppress(discord.NotFound):
        await attempt.bot.http.remove_role(server.id, user_id, role_id, reason=reason)


def connect() -> None:
    handlers.add(TakeReminderRole, take_reminder_role)
