"""Where this feature joins the bot."""

from bot.core.upkeep import expiry
from bot.db.recovery import restored
from bot.features.dictionary import appeals_sql, uploads_sql
from cogs.dictionary.commands import Dictionary
from cogs.dictionary.lookup_commands import Lookup
from cogs.help import screens as help_screens

COGS = (Dictionary, Lookup)


def connect() -> None:
    restored.numbered_in_buttons.append("uploads")
    help_screens.GET_BETTER.update(solve=3, define=4)
    help_screens.MODERATORS.update(dictionary=4)
    expiry.swept.add(uploads_sql.drop_unanswered)
    expiry.swept.add(appeals_sql.drop_decided)
