"""Where this feature joins the bot."""

from cogs.matches import delivery
from cogs.matches.commands import Together

COGS = (Together,)


def connect() -> None:
    delivery.connect()
