"""Where this feature joins the bot."""

from cogs.reminders.commands import Remind
from cogs.reminders.sending import DailyDms

COGS = (Remind, DailyDms)


def connect() -> None:
    pass
