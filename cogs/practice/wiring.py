"""Where this feature joins the bot."""

from cogs.practice.commands import Practice

COGS = (Practice,)


def connect() -> None:
    pass
