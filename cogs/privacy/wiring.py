"""Where this feature joins the bot."""

from cogs.help import screens as help_screens
from cogs.privacy.commands import Privacy

COGS = (Privacy,)


def connect() -> None:
    help_screens.YOU.update(privacy=5)
