"""A member's daily ping. The role itself is Discord's to give and take."""

from dataclasses import dataclass

from bot.core.cooldowns import LIGHT_COMMANDS
from bot.core.outbox import deliveries
from bot.core.outbox.subjects import DAY, Subject
from bot.core.runtime import Runtime
from bot.core.servers import guilds, members
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.features.reminders.settings import REMINDER_ROLE


@dataclass(frozen=True)
class TakeReminderRole(Subject, kind="unremind"):
    role_id: int
    user_id: int

    lifetime = 30 * DAY


async def before_switching(runtime: Runtime, member: Member, *, on: bool) -> None:
    runtime.cooldowns.spend(LIGHT_COMMANDS, member.user_id)
    if on:
        # So that deleting everywhere covers a server where this is all they did.
        await runtime.db.write(lambda db: members.note_name(db, member))


def take_role_back(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    if role_id := guilds.get(db, guild_id)[REMINDER_ROLE]:
        deliveries.enqueue(db, guild_id, TakeReminderRole(role_id, user_id), now)
