"""Where this feature joins the bot."""

from bot.db.recovery import restored
from cogs.dictionary.commands import Dictionary
from cogs.dictionary.lookup_commands import Lookup

COGS = (Dictionary, Lookup)


def connect() -> None:
    restored.numbered_in_buttons.append("uploads")
