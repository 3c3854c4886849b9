"""Where this feature joins the bot."""

from cogs.privacy.commands import Privacy

COGS = (Privacy,)


def connect() -> None:
    pass
