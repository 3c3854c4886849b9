"""Where this feature joins the bot."""

from cogs.corrections.commands import Corrections

COGS = (Corrections,)
from cogs.corrections import delivery

COGS = ()


def connect() -> None:
    delivery.connect()
