"""Where this feature joins the bot."""

from cogs.tournaments.commands import Tournaments

COGS = (Tournaments,)


def connect() -> None:
    pass
