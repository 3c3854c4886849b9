"""A member's daily ping. The role itself is Discord's to give and take."""

from bot.runtime.cooldowns import STATS_AND_REMINDERS
from bot.runtime.runtime import Runtime
from bot.services.servers import privacy
from bot.storage.tables.members import Member


async def before_switching(runtime: Runtime, member: Member, *, on: bool) -> None:
    runtime.cooldowns.spend(STATS_AND_REMINDERS, member.user_id)
    if on:
        await privacy.note_member(runtime, member)
