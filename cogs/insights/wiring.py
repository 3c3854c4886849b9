"""Where this feature joins the bot."""

from cogs.insights.commands import Insights

COGS = (Insights,)


def connect() -> None:
    pass
