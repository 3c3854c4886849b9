"""Where this feature joins the bot."""

from cogs.corrections.commands import Corrections

COGS = (Corrections,)


def connect() -> None:
    pass
