"""A member's daily ping. The role itself is Discord's to give and take."""

from bot.core.cooldowns import STATS_AND_REMINDERS
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.features.privacy import privacy


async def before_switching(runtime: Runtime, member: Member, *, on: bool) -> None:
    runtime.cooldowns.spend(STATS_AND_REMINDERS, member.user_id)
    if on:
        await privacy.note_member(runtime, member)
