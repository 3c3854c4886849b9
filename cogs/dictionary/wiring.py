"""Where this feature joins the bot."""

from cogs.dictionary.commands import Dictionary

COGS = (Dictionary,)


def connect() -> None:
    pass
