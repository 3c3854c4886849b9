"""Where this feature joins the bot."""

from cogs.seasons import delivery, roles

COGS = ()


def connect() -> None:
    delivery.connect()
    roles.connect()
