"""Where this feature joins the bot."""

from bot.core.lists import word_lists
from bot.core.upkeep import expiry
from bot.db.recovery import restored
from bot.features.dictionary import appeals, uploads
from cogs.dictionary import screens
from cogs.dictionary.commands import Dictionary
from cogs.dictionary.lookup import Lookup
from cogs.help import screens as help_screens
from cogs.play import boards

COGS = (Dictionary, Lookup)


def connect() -> None:
    restored.numbered_in_buttons.append("uploads")
    help_screens.GET_BETTER.update(solve=3, define=4)
    help_screens.MODERATORS.update(dictionary=4)
    expiry.swept.add(uploads.drop_previews)
    expiry.swept.add(appeals.drop_decided)
    boards.word_refused.add(screens.offer_appeal)
    word_lists.wanted.add(uploads.previewed_lists)
