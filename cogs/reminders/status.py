"""What a server's status says when its reminders have outgrown mentions."""

from bot.core.runtime import Runtime
from bot.core.servers.setting import GivenRole
from bot.core.setup import settings
from bot.features.reminders import pings
from bot.features.reminders.settings import REMINDER_ROLE
from bot.i18n import Text
from cogs.reminders import ping_screens


async def roles_needed(runtime: Runtime, guild_id: int) -> list[GivenRole]:
    """A role that is set but doesn't work has a warning of its own."""
    if (await settings.get(runtime, guild_id))[REMINDER_ROLE]:
        return []
    return [REMINDER_ROLE] if await pings.are_too_many(runtime, guild_id, None) else []


async def warnings(runtime: Runtime, guild_id: int) -> list[Text]:
    return [ping_screens.too_many()] if await roles_needed(runtime, guild_id) else []
