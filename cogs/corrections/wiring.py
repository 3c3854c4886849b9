"""Where this feature joins the bot."""

from cogs.corrections import delivery
from cogs.corrections.commands import Corrections

COGS = (Corrections,)


def connect() -> None:
    delivery.connect()
