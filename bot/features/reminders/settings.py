"""The role that a server's daily post pings."""

from bot.core.servers.setting import Column, GivenRole, Section
from bot.i18n import Message

REMINDER_ROLE = GivenRole(
    "reminder_role_id",
    label=Message("Reminder role"),
    description="A role that members take with /remind, pinged by the daily post",
    place=(Section.ROLES, 3),
    # Translators: as in "the reminder role".
    noun=Message("reminder"),
    open_to_all=True,
    pinged=True,
    make_button=Message("Make a reminder role"),
    # Translators: the name of a role. At most 100 characters.
    made_name=Message("Doublets reminder"),
    made_reply=lambda role: Message(
        "{role} is the reminder role now. I'll give it to everyone on my reminder list. "
        "Others take it with **Remind me** or `/remind`.",
        role=role,
    ),
)
ROLE_OFFERED_AT = Column[float]("reminder_role_offered_at", 0)
"""When the moderators were last told that reminders need a role."""
