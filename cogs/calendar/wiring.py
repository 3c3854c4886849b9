"""Where this feature joins the bot."""

from cogs.calendar import delivery
from cogs.calendar.commands import Queue

COGS = (Queue,)


def connect() -> None:
    delivery.connect()
