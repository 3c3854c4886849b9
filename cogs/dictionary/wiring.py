"""Where this feature joins the bot."""

from bot.core.lists import word_lists
from bot.core.upkeep import expiry
from bot.db.recovery import restored
from bot.features.dictionary import appeals, uploads
from cogs.dictionary import overview
from cogs.dictionary.appeals import Appeals, offer_appeal
from cogs.dictionary.commands import Dictionary
from cogs.dictionary.editing import Words
from cogs.dictionary.history import History
from cogs.dictionary.lists import Lists
from cogs.dictionary.lookup import Lookup
from cogs.dictionary.uploading import Uploading
from cogs.help import screens as help_screens
from cogs.panel import parts
from cogs.play import boards

COGS = (Dictionary, Lookup, overview.Overview, Appeals, Words, Uploading, Lists, History)


def connect() -> None:
    restored.numbered_in_buttons.append("uploads")
    help_screens.GET_BETTER.update(solve=3, define=4)
    help_screens.MODERATORS.update(dictionary=4)
    expiry.swept.add(uploads.drop_previews)
    expiry.swept.add(appeals.drop_decided)
    boards.word_refused.add(offer_appeal)
    parts.summary.add(overview.summary)
    word_lists.wanted.add(uploads.previewed_lists)
