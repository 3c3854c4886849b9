"""Where this feature joins the bot."""

from cogs.tournaments import delivery
from cogs.tournaments.commands import Tournaments

COGS = (Tournaments,)


def connect() -> None:
    delivery.connect()
