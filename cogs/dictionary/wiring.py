"""Where this feature joins the bot."""

from cogs.dictionary.commands import Dictionary
from cogs.dictionary.lookup_commands import Lookup

COGS = (Dictionary, Lookup)


def connect() -> None:
    pass
