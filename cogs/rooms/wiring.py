"""Where this feature joins the bot."""

from cogs.rooms.commands import SolversRoom

COGS = (SolversRoom,)


def connect() -> None:
    pass
